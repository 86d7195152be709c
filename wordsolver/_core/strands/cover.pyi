from typing import Any, Self, final

from wordsolver._core.strands.pieces import Pieces

@final
class Search:
    def __new__(cls, source: Pieces, count: int, tuning: Any) -> Self: ...
    @property
    def is_exhaustive(self) -> bool: ...
    def covers(
        self, width: int, wanted: int
    ) -> list[tuple[float, list[tuple[bool, tuple[int, ...], bytes]]]]: ...
