from typing import Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.watch import Watch

RESERVED: str

@final
class GuessTracer:
    def __new__(cls, grid: PackedGrid) -> Self: ...
    def trace(self, letters: str, watch: Watch) -> list[int]: ...
