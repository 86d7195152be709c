"""Chooses the words' colours."""

from collections import defaultdict
from collections.abc import Iterable

from wordsolver.boggle.guess import Cell, Path


def colour_numbers(paths: Iterable[Path], colours: int) -> list[int]:
    """A number below `colours` for each path. Paths that share a cell differ, while colours last."""
    taken: defaultdict[Cell, set[int]] = defaultdict(set)
    numbers = []
    for turn, path in enumerate(paths):
        crossed = set().union(*(taken[cell] for cell in path))
        # Starting from a different colour each time spreads them evenly.
        choices = ((turn + offset) % colours for offset in range(colours))
        number = next((choice for choice in choices if choice not in crossed), turn % colours)
        for cell in path:
            taken[cell].add(number)
        numbers.append(number)
    return numbers
