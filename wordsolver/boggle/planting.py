"""Lays given words on a board that is yet to be rolled, with faces that its dice really have."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver._core.watch import Watch
from wordsolver.boggle.readings import readings
from wordsolver.model.folding import Folding
from wordsolver.model.rules import Rules
from wordsolver.model.seeds import Luck
from wordsolver.model.shape import Shape
from wordsolver.model.topology import Topology

# One early choice can doom a search, so many short ones do better than a long one.
_ATTEMPTS = 150
_STEPS_PER_LETTER = 60


class Planted(NamedTuple):
    """By their place among the shape's cells: the faces that spell the words, and the die that shows each."""

    faces: dict[int, str]
    dice: dict[int, int]


class Planter:
    """`words` are folded. `bag` has at least one die for each cell."""

    def __init__(
        self,
        words: Sequence[str],
        shape: Shape,
        bag: Sequence[Sequence[str]],
        rules: Rules,
        folding: Folding,
        luck: Luck,
        watch: Watch,
    ) -> None:
        self._watch = watch
        self._words, self._luck = sorted(words, key=lambda word: (-len(word), word)), luck
        topology = Topology(shape.rows, shape.cols, rules.diagonals, rules.wrap)
        places = {divmod(cell, shape.cols): place for place, cell in enumerate(shape.cells)}
        self._near = [
            [places[other] for other in topology.neighbours(cell) if other in places] for cell in places
        ]
        self._dice_with: dict[str, list[int]] = {}
        distinct = {id(die): dict.fromkeys(die) for die in {id(die): die for die in bag}.values()}
        for number, die in enumerate(bag):
            for face in distinct[id(die)]:
                self._dice_with.setdefault(face, []).append(number)
        # For each word and each count of letters read: the faces that go on, and how far.
        self._onward = [
            [
                [
                    (face, len(given))
                    for face in self._dice_with
                    for given in readings(face, word, at, folding, rules.q)
                ]
                for at in range(len(word))
            ]
            for word in self._words
        ]
        self._faces: dict[int, str] = {}
        self._cell_of: dict[int, int] = {}  # for each die in use

    def unspellable(self) -> str | None:
        """A word that no row of faces spells."""
        for word, onward in zip(self._words, self._onward, strict=True):
            reached = {0}
            for at, faces in enumerate(onward):
                reached.update(at + count for _, count in faces if at in reached)
            if len(word) not in reached:
                return word
        return None

    def plant(self) -> Planted | None:
        """None if no way was found."""
        for _ in range(_ATTEMPTS):
            self._faces, self._cell_of = {}, {}
            if self._attempt():
                return Planted(self._faces, {cell: die for die, cell in self._cell_of.items()})
        return None

    def _attempt(self) -> bool:
        stack = [self._steps(0, 0, ())]
        for _ in range(_STEPS_PER_LETTER * sum(map(len, self._words))):
            self._watch.check()
            step = next(stack[-1], None)
            if step is None:
                stack.pop()
                if not stack:
                    break
            elif step[0] == len(self._words):
                return True
            else:
                stack.append(self._steps(*step))
        return False

    def _steps(
        self, word: int, read: int, path: tuple[int, ...]
    ) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """Each way to go on with a word, in force while it is yielded. Cells that have a face come first."""
        cells = [
            cell for cell in (self._near[path[-1]] if path else range(len(self._near))) if cell not in path
        ]
        ways = self._luck.shuffled(
            [(cell, face, count) for cell in cells for face, count in self._onward[word][read]]
        )
        ways.sort(key=lambda way: way[0] not in self._faces)
        for cell, face, count in ways:
            is_new = cell not in self._faces
            if self._faces.setdefault(cell, face) != face:
                continue
            if not is_new or self._find_die(cell, set()):
                is_done = read + count == len(self._words[word])
                yield (word + 1, 0, ()) if is_done else (word, read + count, (*path, cell))
            if is_new:
                del self._faces[cell]
                self._cell_of = {die: user for die, user in self._cell_of.items() if user != cell}

    def _find_die(self, cell: int, tried: set[int]) -> bool:
        """Give the cell a die with its face, moving other cells to other dice if need be."""
        dice = self._dice_with[self._faces[cell]]
        if free := [die for die in dice if die not in self._cell_of]:
            self._cell_of[self._luck.choice(free)] = cell
            return True
        for die in dice:
            if die not in tried:
                tried.add(die)
                if self._find_die(self._cell_of[die], tried):
                    self._cell_of[die] = cell
                    return True
        return False
