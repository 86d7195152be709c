"""What a proof gives back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload
from weakref import WeakValueDictionary

from wordsolver.boggle.proof.boards import Boards
from wordsolver.boggle.solution import Solution
from wordsolver.boggle.solve import solve_boggle
from wordsolver.model.lexicon import Lexicon


@dataclass(frozen=True)
class Proof:
    """The result of `prove`.

    Attributes:
        boards: A `Solution` for each board with `at_least` points, the best first.
        complete: Whether the proof was finished, so that no board can be missing.
        done: The share of the work that is finished, from 0 to 1.
        at_least: The score to reach. `None` if none was given, and the proof stopped before it chose one.
    """

    boards: Sequence[Solution]
    complete: bool
    done: float
    at_least: int | None


class FoundBoards(Sequence[Solution]):
    """Each board is solved when it is read, since the solutions of very many would take gigabytes."""

    def __init__(self, scores: dict[str, int], boards: Boards, lexicon: Lexicon) -> None:
        self._ranked = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
        self._boards, self._lexicon = boards, lexicon
        self._in_use: WeakValueDictionary[str, Solution] = WeakValueDictionary()  # so `in` and `==` work

    def __len__(self) -> int:
        return len(self._ranked)

    @overload
    def __getitem__(self, index: int) -> Solution: ...
    @overload
    def __getitem__(self, index: slice) -> list[Solution]: ...
    def __getitem__(self, index: int | slice) -> Solution | list[Solution]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        board = self._ranked[index]
        if (solution := self._in_use.get(board)) is None:
            solution = solve_boggle(self._boards.grid(board), self._lexicon, rules=self._boards.rules)
            self._in_use[board] = solution
        return solution

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FoundBoards | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"[{', '.join([*map(repr, self[:3]), *['...'] * (len(self) > 3)])}]"
