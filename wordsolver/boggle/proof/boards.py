"""The boards that a proof is about: their shape, their rules, and the letters that each cell may hold."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from wordsolver._core.proof.prover import MOST_CELLS
from wordsolver.boggle.dice import faces_for
from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.model.checks import text
from wordsolver.model.folding import HOLES
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules
from wordsolver.model.shape import Shape
from wordsolver.model.tiles import WILDCARDS
from wordsolver.model.topology import Topology

BoardClass: TypeAlias = tuple[str, ...]
"""For each cell that is not a hole, the folded letters that it may hold. A single board is one string."""


class Boards(NamedTuple):
    shape: Shape
    rules: Rules
    faces: dict[str, str]  # for each letter
    letters: BoardClass
    symmetries: list[tuple[int, ...]]  # for each turn or mirror: the cell that moves into each cell

    def grid(self, board: str) -> Grid:
        return Grid(self.shape.table([self.faces[letter] for letter in board]))

    def first_image(self, board: str) -> str:
        """Of a board's turns and mirrors, the first in alphabetical order."""
        return min("".join(board[cell] for cell in symmetry) for symmetry in self.symmetries)


def boards_of(shape: Shape, lexicon: Lexicon, rules: Rules, letters: Sequence[str] | None) -> Boards:
    if len(shape.cells) > MOST_CELLS:
        raise LimitError(
            f"this shape has {len(shape.cells):,} cells, and a proof can take {MOST_CELLS}; "
            "optimize finds a very good board of any size"
        )
    if rules.values:
        raise InputError(
            "a proof needs rules that score a word by its length, and these give each letter a value; "
            "optimize takes any rules"
        )
    if letters is None:
        faces = faces_for(lexicon, rules)
        return Boards(shape, rules, faces, ("".join(faces),) * len(shape.cells), _symmetries(shape, rules))
    allowed = _read_letters(letters, shape, lexicon)
    faces = faces_for(lexicon, rules, "".join(sorted(set().union(*allowed))))
    in_order = tuple("".join(letter for letter in faces if letter in some) for some in allowed)
    return Boards(shape, rules, faces, in_order, [tuple(range(len(allowed)))])


def neighbours(shape: Shape, rules: Rules) -> list[set[int]]:
    """For each cell, those next to it. Cells are counted without the holes."""
    topology = Topology(shape.rows, shape.cols, rules.diagonals, rules.wrap)
    numbers = {divmod(cell, shape.cols): number for number, cell in enumerate(shape.cells)}
    return [{numbers[near] for near in topology.neighbours(cell) if near in numbers} for cell in numbers]


def _symmetries(shape: Shape, rules: Rules) -> list[tuple[int, ...]]:
    """The turns and mirrors that keep the shape and each cell's neighbours, and so every score."""
    cells, around, found = [divmod(cell, shape.cols) for cell in shape.cells], neighbours(shape, rules), []
    numbers = {cell: number for number, cell in enumerate(_in_corner(cells))}
    for mirror in range(8):
        cells = [(col, row) if mirror % 2 else (row, -col) for row, col in cells]
        if numbers.keys() == set(image := _in_corner(cells)):
            moved = tuple(numbers[cell] for cell in image)
            if all({moved[near] for near in around[cell]} == around[to] for cell, to in enumerate(moved)):
                found.append(moved)
    return sorted(set(found))


def _in_corner(cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
    top, left = min(row for row, _ in cells), min(col for _, col in cells)
    return [(row - top, col - left) for row, col in cells]


def _read_letters(letters: Sequence[str], shape: Shape, lexicon: Lexicon) -> list[set[str]]:
    """The holes may be left out, or be given as empty strings or #."""
    if isinstance(letters, str | bytes | set | frozenset | dict) or not isinstance(letters, Iterable):
        raise TypeError(f"letters must be a list with a string for each cell, not {type(letters).__name__}")
    given = [text("the letters of a cell", some) for some in letters]
    if len(given) not in (len(shape.cells), shape.rows * shape.cols):
        raise InputError(
            f"letters are given for {len(given):,} cell{'s' * (len(given) != 1)}, and the shape has "
            f"{len(shape.cells)}; give a string for each cell, row by row"
        )
    allowed = []
    for cell, some in zip(
        shape.cells if len(given) == len(shape.cells) else range(len(given)), given, strict=True
    ):
        where = f"row {cell // shape.cols + 1}, column {cell % shape.cols + 1}"
        if cell in shape.cells:
            allowed.append(_folded(some, lexicon, where))
        elif some not in HOLES:
            raise InputError(f"{where} is a hole, and is given the letters {quoted(some)}")
    return allowed


def _folded(some: str, lexicon: Lexicon, where: str) -> set[str]:
    letters, folding, listed = set(), folding_of(lexicon), trie_of(lexicon).alphabet
    for character in unicodedata.normalize("NFC", "".join(some.split())):
        letter = folding.cell(character)
        if len(letter) > 1:
            raise InputError(
                f"{where} is given {quoted(character)}, which spells {quoted(letter)}; "
                "in a proof, a cell holds one letter"
            )
        is_letter = letter.isalnum() or (letter in listed and letter not in ("", *WILDCARDS))
        if not is_letter or folding.cell(letter) != letter:
            raise InputError(f"{where} is given {quoted(character)}, which is not a letter")
        letters.add(letter)
    if not letters:
        raise InputError(f"{where} is given no letters")
    return letters
