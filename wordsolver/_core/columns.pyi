from typing import Self, final

@final
class Columns:
    def __new__(
        cls,
        separator: bytes,
        word: slice,
        definition: slice | None,
        count: int | None,
        counts_up: bool,
        point: str,
    ) -> Self: ...
    @property
    def lines(self) -> int: ...
    def take(self, text: bytes) -> tuple[bytes, bytes, bytes]: ...
    def ranked(self, lines: int, details: bytes) -> bytes: ...
