"""Which letters of a word each cell of its path gives."""

import functools

from wordsolver.engine.palettes import faces_of
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid
from wordsolver.model.tiles import WILDCARDS, tile_of
from wordsolver.model.topology import Cell, Path


@functools.lru_cache(maxsize=4096)
def _parts(cell: str, folding: Folding, q: str) -> tuple[tuple[str | None, ...], bool, bool]:
    return faces_of(cell, folding, q), tile_of(cell).starts, tile_of(cell).ends


def readings(cell: str, letters: str, at: int, folding: Folding, q: str) -> list[str]:
    """The ways in which a cell can give the letters from index `at` on."""
    faces, starts, ends = _parts(cell, folding, q)
    found = []
    for face in () if starts and at else faces:
        given = letters[at : at + 1] if face is None else face
        if given and letters.startswith(given, at) and not (ends and at + len(given) < len(letters)):
            found.append(given)
    return found


def wildcards_on(board: Grid, path: Path, word: str, folding: Folding, q: str) -> dict[Cell, str]:
    """The letter that each wildcard on a word's path stands for."""
    wild = [cell for cell in path if board[cell].strip("-") in WILDCARDS]
    given = _given_along(board, path, folding.letters(word), folding, q)[0] if wild else {}
    return {cell: given[cell] for cell in wild if cell in given}


def swaps_on(board: Grid, path: Path, word: str, folding: Folding, q: str) -> dict[Cell, str]:
    """The cells of a word's path that must be swapped, and the letter that each becomes."""
    given, swapped = _given_along(board, path, folding.letters(word), folding, q)
    return {cell: given[cell] for cell in swapped}


def _given_along(
    board: Grid, path: Path, letters: str, folding: Folding, q: str
) -> tuple[dict[Cell, str], Path]:
    """What each cell gives, and the fewest cells that must be swapped for that."""
    # A cell with two faces leaves open how far along the word the next cell is.
    ways: dict[int, tuple[dict[Cell, str], Path]] = {0: ({}, ())}
    for cell in path:
        before, ways = ways, {}
        for at, (given, swapped) in before.items():
            choices = [(reading, swapped) for reading in readings(board[cell], letters, at, folding, q)]
            for reading, used in [*choices, (letters[at : at + 1], (*swapped, cell))]:
                end = at + len(reading)
                if reading and (end not in ways or len(used) < len(ways[end][1])):
                    ways[end] = given | {cell: reading}, used
    return ways.get(len(letters), ({}, ()))
