"""The words that can use some cells."""

from collections.abc import Sequence

from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import finder_for
from wordsolver.boggle.solution import Entry, Solution, matching_of, rules_of
from wordsolver.model.cells import Cells, pack
from wordsolver.model.grid import cells_of
from wordsolver.model.topology import Cell, Topology


def words_through(solution: Solution, cells: Sequence[Cell], watch: Watch) -> Solution:
    """The words that have a path through all of these cells, each with the best such path and its points."""
    board, rules, folding = solution.board, rules_of(solution), matching_of(solution)
    shape = Topology(*board.shape, rules.diagonals, rules.wrap)
    for cell in cells:
        shape.number(cell)  # which refuses a cell that is outside
    # Each word is traced on the part of the board within its reach, however large the whole is.
    longest = max((len(folding.letters(word)) for word in solution.words), default=0)
    rows, cols = shape.within(cells[0], longest)
    if len(set(cells)) > longest or not all(row in rows and col in cols for row, col in cells):
        return Solution(board, rules, folding, [])
    part, finder = _part(cells_of(board), rows, cols), finder_for(rules, folding)
    numbers = [rows.index(row) * len(cols) + cols.index(col) for row, col in cells]
    entries = []
    for entry in solution:
        if set(cells).issubset(entry.path):
            entries.append(entry)
        elif found := finder.find(part, entry.word, watch, numbers):
            entries.append(Entry(entry.word, found[0], tuple((rows[r], cols[c]) for r, c in found[1])))
    entries.sort(key=lambda entry: (-entry.points, folding.letters(entry.word)))
    return Solution(board, rules, folding, entries)


def _part(cells: Cells, rows: list[int], cols: list[int]) -> Cells:
    indices = cells.indices()
    return pack([[cells.kinds[indices[row * cells.cols + col]] for col in cols] for row in rows], len(cols))
