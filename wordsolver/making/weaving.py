"""Cuts a Strands board into paths, one for each word.

The spangram is laid first, and then each word along a random path. A path is kept only if every patch of
free cells that it leaves has the size of some of the words still to come.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from wordsolver.model.seeds import Luck
from wordsolver.model.shape import Shape
from wordsolver.model.topology import Cell, Path, Topology

_TRIES = 12  # for one word, before the board is begun again
_STRAIGHT_STEP = 2  # how much likelier it is than a diagonal one, which is harder to see


class Weaver:
    """Cuts a shape into paths of given lengths, none of whose steps cross."""

    def __init__(self, shape: Shape, luck: Luck) -> None:
        self._shape, self._luck = shape, luck
        cells = [divmod(cell, shape.cols) for cell in shape.cells]
        topology = Topology(shape.rows, shape.cols)
        self._near = {
            cell: [other for other in topology.neighbours(cell) if other in cells] for cell in cells
        }
        self._free: set[Cell] = set()
        # For each step, the sum of its two cells. Two steps cross if they have the same sum.
        self._crossed: set[Cell] = set()

    def paths(self, lengths: Sequence[int], kept: Mapping[int, Path]) -> list[Path] | None:
        """A path for each length, of which the first spans the board. None if this attempt got stuck."""
        paths = dict(kept)
        self._free = set(self._near).difference(*paths.values())
        self._crossed = {(a[0] + b[0], a[1] + b[1]) for path in paths.values() for a, b in pairwise(path)}
        order = [
            number for number in (0, *self._luck.shuffled(range(1, len(lengths)))) if number not in paths
        ]
        while order:
            for turn in range(_TRIES):
                number = 0 if order[0] == 0 else order[turn % len(order)]  # the spangram goes first
                free, crossed = set(self._free), set(self._crossed)
                path = self._walk(lengths[number]) if number else self._span(lengths[number])
                if path and self._leaves_room([lengths[other] for other in order if other != number]):
                    paths[number] = path if self._luck.below(2) else path[::-1]
                    order.remove(number)
                    break
                self._free, self._crossed = free, crossed
            else:
                return None
        return [paths[number] for number in range(len(lengths))]

    def again(self, paths: Sequence[Path], number: int) -> list[Path] | None:
        """The same paths, but for this one and one or two beside it, which are laid anew."""
        around = {other for cell in paths[number] for other in self._near[cell]}
        beside = [
            other for other, path in enumerate(paths) if other != number and not around.isdisjoint(path)
        ]
        lifted = [number, *self._luck.shuffled(beside)[: self._luck.below(3)]]
        return self.paths(
            list(map(len, paths)), {at: path for at, path in enumerate(paths) if at not in lifted}
        )

    def _steps(self, cell: Cell) -> list[Cell]:
        row, col = cell
        return [
            other
            for other in self._near[cell]
            if other in self._free and (row + other[0], col + other[1]) not in self._crossed
        ]

    def _step(self, path: list[Cell], cells: Sequence[Cell]) -> None:
        """Go on to one of the cells."""
        row, col = path[-1]
        likely = [
            cell for cell in cells for _ in range(_STRAIGHT_STEP if row == cell[0] or col == cell[1] else 1)
        ]
        path.append(cell := self._luck.choice(likely))
        self._free.remove(cell)
        self._crossed.add((row + cell[0], col + cell[1]))

    def _span(self, length: int) -> Path | None:
        """From one side to the opposite one."""
        sides = self._shape[:2]
        axis = self._luck.choice([axis for axis in (0, 1) if sides[axis] <= length])
        if not (starts := [cell for cell in sorted(self._free) if cell[axis] == 0]):
            return None
        self._free.remove((path := [self._luck.choice(starts)])[0])
        for left in range(length - 2, -1, -1):
            # It must stay within reach of the far side, and should not get there long before its end.
            cells = [cell for cell in self._steps(path[-1]) if cell[axis] + left >= sides[axis] - 1]
            if not cells:
                return None
            self._step(path, [cell for cell in cells if left < 3 or cell[axis] < sides[axis] - 1] or cells)
        return tuple(path)

    def _walk(self, length: int) -> Path | None:
        """From a cell that is hard to reach, and keeping to such cells, so that few are cut off."""
        self._free.remove((path := [self._luck.choice(self._hardest(sorted(self._free), 0))])[0])
        while len(path) < length:
            if not (cells := self._steps(path[-1])):
                return None
            self._step(path, self._hardest(cells, self._luck.below(4)))
        return tuple(path)

    def _hardest(self, cells: Sequence[Cell], leeway: int) -> list[Cell]:
        ways = [len(self._steps(cell)) for cell in cells]
        return [cell for cell, count in zip(cells, ways, strict=True) if count <= min(ways) + leeway]

    def _leaves_room(self, lengths: Sequence[int]) -> bool:
        """Whether each patch of free cells has the size of some of these paths."""
        sums = {0}
        for length in lengths:
            sums |= {total + length for total in sums}
        unseen = set(self._free)
        while unseen:
            patch = [unseen.pop()]
            for cell in patch:
                joined = unseen.intersection(self._steps(cell))
                unseen -= joined
                patch += joined
            if len(patch) not in sums:
                return False
        return True
