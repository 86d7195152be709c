"""Divides a proof's boards into classes, and takes the classes in a scrambled order."""

import math
from collections.abc import Callable
from typing import NamedTuple

from wordsolver.boggle.proof.boards import BoardClass, Boards, neighbours
from wordsolver.boggle.proof.groups import Usage, fewest_groups, grouped

_SAMPLED_CLASSES = 24


class Classes(NamedTuple):
    """Every way to choose one group of letters for each cell.

    Each class is a number with a digit for each cell. They are visited in strides, so that the first few are
    a fair sample of all, and their time tells how long the rest will take.
    """

    groups: list[list[str]]  # for each cell
    stride: int  # it has no factor in common with `total`, so every class is met once

    @property
    def total(self) -> int:
        return math.prod(map(len, self.groups))

    def at(self, position: int) -> BoardClass:
        number, chosen = (position + 1) * self.stride, []
        for groups in self.groups:
            number, digit = divmod(number, len(groups))
            chosen.append(groups[digit])
        return tuple(chosen)


def copies(board_class: BoardClass, boards: Boards) -> int:
    """How many turns and mirrors a class has, itself included. 0 if one of those is searched instead."""
    images = {tuple(board_class[cell] for cell in symmetry) for symmetry in boards.symmetries}
    return len(images) if board_class == min(images) else 0


def choose_classes(boards: Boards, usage: Usage, fits: Callable[[BoardClass], bool]) -> Classes:
    """As few groups as will do, since many small classes repeat the same terms.

    Until most classes fit the memory, the cells with the most neighbours get more groups.
    """
    # With two groups or more, most of the classes are turns and mirrors of others, and are skipped.
    least = 2 if len(boards.symmetries) > 1 else 1
    counts = [min(max(fewest_groups(letters), least), len(letters)) for letters in boards.letters]
    degrees = [len(around) for around in neighbours(boards.shape, boards.rules)]
    while True:
        wanted = list(zip(boards.letters, counts, strict=True))
        groups = {(letters, count): grouped(letters, count, usage) for letters, count in set(wanted)}
        classes = _scrambled([groups[each] for each in wanted])
        open_cells = [cell for cell, (letters, count) in enumerate(wanted) if count < len(letters)]
        if classes.total < _SAMPLED_CLASSES or not open_cells or _most_fit(classes, fits):
            return classes
        # Cells that a symmetry exchanges have as many neighbours, so they keep the same groups.
        first = min((counts[cell], -degrees[cell]) for cell in open_cells)
        for cell in open_cells:
            counts[cell] += (counts[cell], -degrees[cell]) == first


def _most_fit(classes: Classes, fits: Callable[[BoardClass], bool]) -> bool:
    return 2 * sum(fits(classes.at(position)) for position in range(_SAMPLED_CLASSES)) >= _SAMPLED_CLASSES


def _scrambled(groups: list[list[str]]) -> Classes:
    # Strides of the golden ratio spread most evenly.
    total = math.prod(map(len, groups))
    stride = (math.isqrt(5 * total * total) - total) // 2
    while math.gcd(stride, total) != 1:
        stride += 1
    return Classes(groups, stride)
