"""What a proof has found, and what it has still to search."""

import math
from dataclasses import dataclass, field

from wordsolver.boggle.proof.boards import BoardClass, Boards
from wordsolver.boggle.proof.classes import Classes, copies
from wordsolver.boggle.proof.groups import Usage
from wordsolver.boggle.proof.tasks import Outcome


@dataclass
class Ledger:
    """Every board is in a class from `position` on, or in one that is `unfinished`, or has been searched.

    Ctrl-C can land between any two lines. So each change adds before it removes, and that always holds.
    """

    at_least: int
    classes: Classes
    position: int = 0
    unfinished: dict[BoardClass, float] = field(default_factory=dict)  # with their shares of the work
    scores: dict[str, int] = field(default_factory=dict)
    searched: float = 0.0  # the share of the work

    @property
    def done(self) -> float:
        is_complete = self.position == self.classes.total and not self.unfinished
        return 1.0 if is_complete else min(self.searched, math.nextafter(1, 0))

    def begin_class(self, boards: Boards) -> BoardClass | None:
        """The next class that needs searching, if there is one."""
        total = self.classes.total
        while self.position < total:
            board_class = self.classes.at(self.position)
            count = 0 if board_class in self.unfinished else copies(board_class, boards)
            if count:
                self.unfinished[board_class] = count / total
            self.position += 1
            if count:
                return board_class
        return None

    def record(self, board_class: BoardClass, outcome: Outcome, usage: Usage) -> list[BoardClass]:
        """Returns the parts that are new. A part's share goes by how frequent its letters are."""
        share = self.unfinished[board_class]
        parts = {
            part: share * math.prod(usage.of(a) / usage.of(b) for a, b in zip(part, board_class, strict=True))
            for part in outcome.left
            if part not in self.unfinished
        }
        self.scores |= outcome.scores
        self.unfinished |= parts
        del self.unfinished[board_class]
        self.searched += max(share - sum(parts.values()), 0)
        return list(parts)
