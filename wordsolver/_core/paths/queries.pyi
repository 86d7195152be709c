from collections.abc import Iterable, Iterator
from typing import Self, TypeAlias, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.points import Scoring
from wordsolver._core.watch import Watch

_Cell: TypeAlias = tuple[int, int]
_Path: TypeAlias = tuple[_Cell, ...]

@final
class Inquiry:
    def __new__(
        cls,
        grid: PackedGrid,
        is_hole: bytes,
        longest: int,
        swaps: int,
        through: Iterable[int],
        start: int,
        watch: Watch,
    ) -> Self: ...
    def other_paths(self, letters: str, known: _Path, budget: int = ...) -> Iterator[_Path]: ...
    def count_cells(self, words: Iterable[str]) -> dict[_Cell, tuple[int, int]]: ...
    def best_paths(
        self, words: Iterable[str], scoring: Scoring, values: dict[str, int]
    ) -> dict[str, tuple[int, _Path]]: ...
