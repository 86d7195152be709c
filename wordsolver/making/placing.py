"""Lays words along straight lines in a grid.

The words are first spread out at random. If some do not fit, or they must cover an exact number of cells, the
placement is improved step by step: lift the words near one cell, pack them in again with those that are still
waiting, and keep the result unless it is worse.

A set of cells is an integer with a bit for each, so one shift and one AND test a letter in every cell at
once. Each row has a spare bit at its end, which stops a line from running on into the next row.
"""

import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordsolver._core.watch import Watch
from wordsolver.lines.directions import STEPS, Direction
from wordsolver.model.seeds import Luck
from wordsolver.model.shape import Shape
from wordsolver.model.topology import Cell

_SAMPLES = 3  # places that are compared, in each direction
_MOST_LIFTED = 4  # words, in one step
_PATIENCE = 150  # work for each word, before the first fresh start
_ANY_NUMBER = 1 << 30


class Hidden(NamedTuple):
    """A word to hide: what each of its cells holds, and the directions that it may run in."""

    faces: tuple[str, ...]
    directions: Sequence[Direction]


class _Spot(NamedTuple):
    direction: Direction
    lowest: int  # the lowest bit of `cells`
    cells: int


class _State(NamedTuple):
    spots: dict[int, _Spot]  # by the number of the word
    covered: int
    with_face: dict[str, int]
    links: dict[int, int]  # by the size of a step: the cells from which some word takes it


class Arrangement:
    """Where the words lie.

    `shared` is how many of the words' letters must lie on another word's cell, or None for any number.
    """

    def __init__(self, words: Sequence[Hidden], shape: Shape, shared: int | None, luck: Luck) -> None:
        self._words, self._shared, self._luck = list(words), shared, luck
        self._stride = shape.cols + 1
        self._bits = [cell + cell // shape.cols for cell in shape.cells]
        self._inside = sum(1 << bit for bit in self._bits)
        self._steps = {each: down * self._stride + right for each, (down, right) in STEPS.items()}
        self._state = _State({}, 0, {}, {})
        self._banned: defaultdict[tuple[int, Direction], int] = defaultdict(int)
        self._uses: Counter[Direction] = Counter()
        # In packing, how much it counts that the directions are used equally. At 0, diagonals are avoided.
        self._balance = 4
        self.work = 0  # how many times a word was tried in a direction

    def spread(self, crossing: float) -> None:
        """Put the words far apart, but for a share of them that cross another."""
        for number in self._waiting():
            self._place(number, int(self._luck.draw() < crossing), is_packing=False)

    def settle(self, most_work: int, watch: Watch) -> bool:
        """Search until every word is placed as asked. False if `work` reaches the limit first."""
        cost, patience = self._cost(), _PATIENCE * len(self._words)
        fresh_start = self.work + patience
        while self._waiting() or self._shared not in (None, self._shared_letters()):
            if self.work >= most_work:
                return False
            watch.check()
            if self.work >= fresh_start:
                # Rows and columns pack best, so a fresh start cares less for the diagonals.
                self._lift(self._state.spots)
                self._banned.clear()
                self._balance, patience = self._balance // 2, patience * 3 // 2
                cost, fresh_start = self._cost(), self.work + patience
            before, uses = self._state, self._uses
            near = self._words_near(self._luck.choice(self._bits), _MOST_LIFTED - 1)
            self._lift(self._luck.shuffled(near)[: 1 + self._luck.below(_MOST_LIFTED)])
            for number in self._waiting():
                wanted = _ANY_NUMBER if self._shared is None else self._shared - self._shared_letters()
                self._place(number, wanted, is_packing=True)
            # A small loss is sometimes taken, to get out of a dead end.
            if self._cost() <= cost + 2 * (self._luck.below(4) == 0):
                cost = self._cost()
            elif self._shared is not None or self._waiting():
                self._state, self._uses = before, uses
        return True

    def move_a_word_near(self, cell: Cell) -> None:
        """Lift a word that is on the cell, or else close to it, and keep it from going back."""
        if near := self._words_near(cell[0] * self._stride + cell[1], 1):
            number = self._luck.choice(near)
            direction, lowest, _ = self._state.spots[number]
            self._banned[number, direction] ^= 1 << lowest
            self._lift([number])

    def paths(self) -> list[list[Cell]]:
        """The cells of each word that is placed, in the order of the words and of their letters."""
        return [self._path(number) for number in sorted(self._state.spots)]

    def faces(self, decoys: Sequence[Hidden] = ()) -> dict[Cell, str]:
        """What the words put in their cells, and as many of the decoys as fit beside them."""
        before, uses, count = self._state, self._uses, len(self._words)
        self._words += decoys
        for number in range(count, len(self._words)):
            self._place(number, self._luck.below(2), is_packing=False)
        faces = {
            cell: face
            for number in self._state.spots
            for cell, face in zip(self._path(number), self._words[number].faces, strict=True)
        }
        self._state, self._uses, self._words = before, uses, self._words[:count]
        return faces

    def _waiting(self) -> list[int]:
        """The words that are not placed, roughly from the longest to the shortest."""
        numbers = [number for number in range(len(self._words)) if number not in self._state.spots]
        return sorted(numbers, key=lambda number: self._luck.below(4) - len(self._words[number].faces))

    def _shared_letters(self) -> int:
        return (
            sum(len(self._words[number].faces) for number in self._state.spots)
            - self._state.covered.bit_count()
        )

    def _cost(self) -> int:
        """One for each letter that waits, and for each shared letter too few or too many."""
        waiting = sum(
            len(word.faces) for number, word in enumerate(self._words) if number not in self._state.spots
        )
        return waiting + abs((_ANY_NUMBER if self._shared is None else self._shared) - self._shared_letters())

    def _place(self, number: int, wanted: int, is_packing: bool) -> None:
        """Put a word in the best of a few places, if it has any. It should share `wanted` letters."""
        covered, best, best_score = self._state.covered, None, -_ANY_NUMBER
        for direction in self._words[number].directions:
            self.work += 1
            apart, crossing = self._starts(number, direction)
            step = abs(self._steps[direction])
            if is_packing:  # which leaves no gap at one end of the word
                apart &= ~(apart << step & apart >> step)
            reluctance = (
                self._balance * self._uses[direction] if self._balance else 48 * all(STEPS[direction])
            )
            line = ((1 << step * len(self._words[number].faces)) - 1) // ((1 << step) - 1)
            for lowest in self._some((crossing or apart) if wanted > 0 else (apart or crossing)):
                cells = line << lowest
                shared, around = (cells & covered).bit_count(), self._around(cells) & ~cells
                score = 16 * (shared if shared <= wanted else wanted - 4 * shared) + self._luck.below(8)
                if is_packing:
                    score -= (around & self._inside & ~covered).bit_count() + reluctance
                else:
                    score -= 2 * (around & covered).bit_count() + 24 * self._uses[direction]
                if score > best_score:
                    best, best_score = _Spot(direction, lowest, cells), score
        if best:
            self._put(number, best)

    def _starts(self, number: int, direction: Direction) -> tuple[int, int]:
        """The lowest cells of the places where a word fits: those that cross no word, and those that do."""
        faces, step = self._upwards(number, direction)
        _, covered, with_face, links = self._state
        free, unlinked = self._inside & ~covered, ~links.get(step, 0)
        crossing = with_face.get(faces[-1], 0) if len(faces) > 1 else 0
        starts = free | crossing
        for face in faces[-2::-1]:
            same = with_face.get(face, 0)
            starts, crossing = starts >> step & (free | same) & unlinked, crossing >> step | same
            if not starts:
                return 0, 0
        starts &= ~self._banned[number, direction]
        return starts & ~crossing, starts & crossing

    def _put(self, number: int, spot: _Spot) -> None:
        faces, step = self._upwards(number, spot.direction)
        spots, covered, with_face, links = self._state
        with_face = dict(with_face)
        # No word may cross a word of one letter, which would then be a part of it.
        for at, face in enumerate(faces if len(faces) > 1 else ()):
            with_face[face] = with_face.get(face, 0) | 1 << spot.lowest + at * step
        links = links | {step: links.get(step, 0) | spot.cells & spot.cells >> step}
        self._state = _State(spots | {number: spot}, covered | spot.cells, with_face, links)
        self._uses = self._uses.copy()
        self._uses[spot.direction] += 1

    def _lift(self, numbers: Iterable[int]) -> None:
        spots, links, covered = dict(self._state.spots), dict(self._state.links), 0
        for direction, _, cells in map(spots.pop, numbers):
            step = abs(self._steps[direction])
            links[step] ^= cells & cells >> step
        for spot in spots.values():
            covered |= spot.cells
        with_face = {face: cells & covered for face, cells in self._state.with_face.items()}
        self._state = _State(spots, covered, with_face, links)
        self._uses = Counter(spot.direction for spot in spots.values())

    def _upwards(self, number: int, direction: Direction) -> tuple[Sequence[str], int]:
        """A word's faces from its lowest bit up, and the distance between those bits."""
        faces, step = self._words[number].faces, self._steps[direction]
        return (faces, step) if step > 0 else (faces[::-1], -step)

    def _path(self, number: int) -> list[Cell]:
        direction, lowest, cells = self._state.spots[number]
        step = self._steps[direction]
        path = [divmod(bit, self._stride) for bit in range(lowest, cells.bit_length(), abs(step))]
        return path if step > 0 else path[::-1]

    def _around(self, cells: int) -> int:
        """The cells with their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        return wide | wide << self._stride | wide >> self._stride

    def _words_near(self, bit: int, count: int) -> list[int]:
        """The `count` words nearest to a cell, and any others that are as near."""
        area, spots = 1 << bit, self._state.spots
        while len(near := [number for number in spots if spots[number].cells & area]) < min(
            count, len(spots)
        ):
            area = self._around(area)
        return near

    def _some(self, cells: int) -> Iterator[int]:
        """The bits of a few of the cells, at random."""
        for _ in range(min(cells.bit_count(), _SAMPLES)):
            above = self._luck.below(cells.bit_count())
            bit = bisect.bisect_left(
                range(cells.bit_length()), -above, key=lambda bit: -(cells >> bit + 1).bit_count()
            )
            cells ^= 1 << bit
            yield bit
