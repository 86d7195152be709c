"""Fills a word search around its words, and changes whatever an audit objects to."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver._core.watch import Watch
from wordsolver.errors import InputError, quoted
from wordsolver.lines.audit import Fault, audit
from wordsolver.lines.directions import Direction
from wordsolver.making.placing import Arrangement, Hidden
from wordsolver.making.spelling import Faces, filler_for
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.model.seeds import Luck
from wordsolver.model.shape import Shape
from wordsolver.model.topology import Cell

_REDRAWS = 20  # of one filler cell, before a word near it is moved too
_SHORTEST_DECOY = 3


class Difficulty(NamedTuple):
    directions: str | None
    fill: float  # the most letters for each cell, where the size is left open
    crossing: float  # the share of the words that are made to cross another
    has_even_filler: bool = False
    has_false_starts: bool = False


class Order(NamedTuple):
    """All that is asked of a puzzle, except its shape."""

    hidden: Sequence[Hidden]
    words: Lexicon
    forbidden: Lexicon
    checked: Sequence[Direction]  # in which no word may have a second place
    level: Difficulty
    message: Faces | None


class Filling:
    """One attempt, in one shape. If it fails, `fault` is the cause, or None for a lack of room."""

    def __init__(self, order: Order, shape: Shape, luck: Luck) -> None:
        self._order, self._shape, self._luck = order, shape, luck
        faces = [word.faces for word in order.hidden]
        shared = None if order.message is None else sum(map(len, [*faces, order.message])) - len(shape.cells)
        self._arrangement = Arrangement(order.hidden, shape, shared, luck)
        self._cells = [divmod(cell, shape.cols) for cell in shape.cells]
        self._letters = filler_for(faces, folding_of(order.words))
        self._alphabet = list(dict.fromkeys(self._letters))
        self._filler: dict[Cell, str] = {}
        self._redraws: Counter[Cell] = Counter()
        self._faults: Counter[tuple[str, str]] = Counter()
        self.fault: tuple[str, str] | None = None  # its kind and its word

    def grid(self, most_work: int, watch: Watch) -> Grid | None:
        order, arrangement, auditing = self._order, self._arrangement, 0
        arrangement.spread(order.level.crossing)
        while arrangement.settle(most_work - auditing, watch) and arrangement.work + auditing < most_work:
            watch.check()
            answers = arrangement.faces()
            faces = self._around(answers) | answers
            grid = Grid(self._shape.table([faces[cell] for cell in self._cells]))
            report = audit(grid, order.words, forbid=order.forbidden, directions=order.checked, threads=1)
            if report.ok:
                return grid
            self._undo(report.faults, answers)
            arrangement.spread(0)
            places = sum(len(fault.matches) for fault in report.faults)
            auditing += 20 + len(self._cells) // 8 + 3 * (len(answers) // 4 + places)
        if auditing > arrangement.work // 4:
            self.fault = self._faults.most_common(1)[0][0]
        return None

    def _around(self, answers: dict[Cell, str]) -> dict[Cell, str]:
        """The letters of the cells that are in no answer."""
        if self._order.message is not None:
            return dict(
                zip((cell for cell in self._cells if cell not in answers), self._order.message, strict=True)
            )
        if not self._filler:
            letters = self._alphabet if self._order.level.has_even_filler else self._letters
            self._filler = {cell: self._luck.choice(letters) for cell in self._cells}
            if self._order.level.has_false_starts:
                starts = self._arrangement.faces(self._false_starts())
                self._filler |= {cell: face for cell, face in starts.items() if cell not in answers}
        return self._filler

    def _false_starts(self) -> list[Hidden]:
        """The first half of each word."""
        return [
            Hidden(faces[: max(len(faces) // 2, _SHORTEST_DECOY)], directions)
            for faces, directions in self._order.hidden
            if len(faces) > _SHORTEST_DECOY
        ]

    def _undo(self, faults: Sequence[Fault], answers: dict[Cell, str]) -> None:
        """For each word that is spelled by accident, change one of its filler cells, or else move a word."""
        meant, changed = set(map(frozenset, self._arrangement.paths())), set[Cell]()
        for fault in faults:
            if not fault.matches:
                raise InputError(
                    f"{quoted(fault.word)} is not found where its letters are; spell it another way"
                )
            self._faults[fault.kind, fault.word] += 1
            for cells in (match.cells for match in fault.matches):
                if frozenset(cells) in meant or not changed.isdisjoint(cells):
                    continue
                free = [cell for cell in cells if cell not in answers and self._filler]
                # A new letter can cause a new accident. Taking the same cell again stops them spreading.
                cell = max(
                    self._luck.shuffled(free or cells), key=lambda cell: self._redraws[cell] % _REDRAWS
                )
                changed.add(cell)
                if free:
                    self._filler[cell] = self._luck.choice(self._alphabet)
                    self._redraws[cell] += 1
                if not free or not self._redraws[cell] % _REDRAWS:
                    self._arrangement.move_a_word_near(cell)
