from collections.abc import Callable
from typing import Any, Literal, Self, TypeAlias, TypeVar, final

from typing_extensions import disjoint_base

from wordsolver._core.board import Palette
from wordsolver._core.cells import Cells
from wordsolver._core.paths.points import Scoring
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

_Path: TypeAlias = tuple[tuple[int, int], ...]
_Reason: TypeAlias = Literal["too_short", "not_on_board", "not_a_word"]

_Kind = TypeVar("_Kind", bound=Ruling)

@disjoint_base
class Ruling:
    @property
    def guess(self) -> str: ...
    @property
    def valid(self) -> bool: ...
    @property
    def reason(self) -> _Reason | None: ...
    @property
    def points(self) -> int: ...
    @property
    def path(self) -> _Path | None: ...
    @property
    def _cells(self) -> Cells: ...
    @property
    def _setting(self) -> Any: ...

@final
class PathFinder:
    def __new__(
        cls,
        setting: object,
        palette_for: Callable[[tuple[str, ...]], Palette],
        fold: Callable[[str], str],
        read: Callable[[Any], Cells],
        scoring: Scoring,
        diagonals: bool,
        wrap: bool,
        marks: bool,
    ) -> Self: ...
    def is_valid(self, board: object, guess: str, watch: Watch | None) -> bool: ...
    def find(self, board: object, guess: str, watch: Watch | None) -> tuple[int, _Path] | None: ...
    def judge(
        self, kind: type[_Kind], board: object, guess: str, trie: Trie | None, watch: Watch | None
    ) -> _Kind: ...
