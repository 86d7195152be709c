"""Chooses the words' colours."""

from collections.abc import Iterable

from wordsolver.model.topology import Cell, Path


def colour_numbers(paths: Iterable[Path], colours: int) -> list[int]:
    """A number below `colours` for each path.

    While colours last, paths that share a cell differ, and after them paths that only lie side by side.
    """
    taken: dict[Cell, int] = {}  # a bit for each colour
    numbers = []
    for turn, path in enumerate(paths):
        crossed = beside = 0
        for row, col in path:
            crossed |= taken.get((row, col), 0)
            for neighbour in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
                beside |= taken.get(neighbour, 0)
        # Starting from a different colour each time spreads them evenly.
        *_, number = min((crossed >> n & 1, beside >> n & 1, (n - turn) % colours, n) for n in range(colours))
        for cell in path:
            taken[cell] = taken.get(cell, 0) | 1 << number
        numbers.append(number)
    return numbers
