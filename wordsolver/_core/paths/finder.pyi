from collections.abc import Callable
from typing import Any, Literal, Self, TypeAlias, final

from wordsolver._core.board import Palette
from wordsolver._core.cells import Cells
from wordsolver._core.paths.points import Scoring
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

_Path: TypeAlias = tuple[tuple[int, int], ...]
_Reason: TypeAlias = Literal["too_short", "not_on_board", "not_a_word"]

@final
class PathFinder:
    def __new__(
        cls,
        palette_for: Callable[[tuple[str, ...]], Palette],
        fold: Callable[[str], str],
        read: Callable[[Any], Cells],
        scoring: Scoring,
        diagonals: bool,
        wrap: bool,
        marks: bool,
    ) -> Self: ...
    def is_valid(self, board: object, guess: str, watch: Watch | None) -> bool: ...
    def find(
        self, board: object, guess: str, watch: Watch | None, through: int = -1
    ) -> tuple[int, _Path] | None: ...
    def judge(
        self, board: object, guess: str, trie: Trie | None, watch: Watch | None
    ) -> tuple[Cells, _Reason | None, int, _Path | None]: ...
