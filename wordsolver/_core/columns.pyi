from typing import Self, final

NO_COUNTS: frozenset[str]

@final
class Columns:
    def __new__(
        cls,
        separator: bytes,
        word: slice,
        definition: slice | None,
        count: int | None,
        scale: str,
        point: str,
    ) -> Self: ...
    def take(self, text: bytes) -> tuple[bytes, bytes, bytes, bytes]: ...
