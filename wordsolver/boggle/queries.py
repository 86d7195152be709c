"""What can be asked about all the paths of a solution's words."""

from collections.abc import Iterator, Sequence
from itertools import islice

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.queries import Inquiry
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import (
    ALL_PATHS,
    Entry,
    Scope,
    Solution,
    letters_in,
    matching_of,
    origin_of,
    rules_of,
    scope_of,
)
from wordsolver.boggle.solve import small_boards
from wordsolver.engine.palettes import (
    holes_in,
    letter_values_for,
    palette_for,
    palette_in_code_points,
    scoring_for,
)
from wordsolver.model.cells import LATIN1, Cells, pack
from wordsolver.model.grid import cells_of
from wordsolver.model.topology import Cell, Path, Topology

_LARGEST_UNCUT = 1 << 10  # cells; a smaller board is searched whole


def paths_of(solution: Solution, entry: Entry, watch: Watch) -> Iterator[Path]:
    yield entry.path
    letters = matching_of(solution).letters(entry.word)
    area = _Area(solution, scope_of(solution), len(letters))
    others = area.inquiry(watch).other_paths(letters, tuple(map(area.inside, entry.path)))
    yield from map(area.on_board, others) if area.is_cut else others


def some_paths(solution: Solution, most: int, budget: int) -> dict[str, list[Path]]:
    """For each word of a whole board, up to `most` paths: those that `budget` steps of work can find."""
    entries = dict(zip(letters_in(solution), solution, strict=False))
    inquiry = _Area(solution, ALL_PATHS, max(map(len, entries), default=0)).inquiry(Watch())
    return {
        word: [path, *islice(inquiry.other_paths(letters, path, budget), most - 1)]
        for letters, (word, _, path) in entries.items()
    }


def count_cells(solution: Solution, watch: Watch) -> dict[Cell, tuple[int, int]]:
    cells, scope, origin = cells_of(solution.board), scope_of(solution), origin_of(solution)
    # The frontier meets every path of every listed word, unless there are too many.
    if scope == ALL_PATHS and origin is not None and (lexicon := origin.lexicon()) is not None:
        palette = None if cells.kinds is LATIN1 else palette_for(cells.kinds, lexicon, rules_of(solution))
        counts = small_boards(lexicon, rules_of(solution))[0].count_cells(cells, palette, watch)
        if counts is not None:
            return counts
    words = sorted(letters_in(solution))
    area = _Area(solution, scope, max(map(len, words), default=0))
    counts = area.inquiry(watch).count_cells(words) if words else {}
    if words and not area.is_cut:
        return counts
    unused = {(row, col): (0, 0) for row in range(cells.rows) for col in range(cells.cols)}
    return unused | dict(zip(area.on_board(tuple(counts)), counts.values(), strict=True))


def narrowed(
    solution: Solution, through: tuple[Cell, ...], start: Cell | None, watch: Watch, top: int | None = None
) -> Solution:
    """The `top` words, or all, with a path that also uses these cells and begins on `start`."""
    before = scope_of(solution)
    scope = before._replace(through=tuple(sorted({*before.through, *through})), start=start or before.start)
    if scope == before and top is None:
        return solution
    entries = _entries_within(solution, scope, watch) if before.start in (None, scope.start) else {}
    ranked = sorted(sorted(entries), key=lambda letters: -entries[letters].points)[:top]
    if len(ranked) < len(entries):
        scope = scope._replace(is_whole=False)
    found = [entries[letters] for letters in ranked]
    return Solution(
        solution.board, rules_of(solution), matching_of(solution), found, scope, origin_of(solution)
    )


def _entries_within(solution: Solution, scope: Scope, watch: Watch) -> dict[str, Entry]:
    """By the words' folded letters. A word keeps its path if that will do."""
    entries, required = dict(zip(letters_in(solution), solution, strict=False)), set(scope.through)
    kept = {
        letters: entry
        for letters, entry in entries.items()
        if required.issubset(entry.path) and scope.start in (None, entry.path[0])
    }
    others = sorted(entries.keys() - kept.keys())
    area = _Area(solution, scope, max(map(len, others), default=0))
    if others and area.holds_required:
        rules, folding = rules_of(solution), matching_of(solution)
        found = area.inquiry(watch).best_paths(others, scoring_for(rules), letter_values_for(rules, folding))
        for letters, (points, path) in found.items():
            kept[letters] = Entry(entries[letters].word, points, area.on_board(path))
    return kept


class _Area:
    """The part of a board that a path can reach, given the cells that it must use."""

    def __init__(self, solution: Solution, scope: Scope, longest: int) -> None:
        self._solution, self._scope, self._longest = solution, scope, longest
        rows, cols = solution.board.shape
        required = [*scope.through, *filter(None, [scope.start])]
        self.is_cut = bool(required) and rows * cols > _LARGEST_UNCUT
        self._rows: Sequence[int]
        self._cols: Sequence[int]
        self._rows, self._cols = (
            Topology(rows, cols, wrap=rules_of(solution).wrap).within(required[0], longest)
            if self.is_cut
            else (range(rows), range(cols))
        )
        self.holds_required = all(row in self._rows and col in self._cols for row, col in required)

    def inside(self, cell: Cell) -> Cell:
        """Where a cell of the board lies in the area."""
        return self._rows.index(cell[0]), self._cols.index(cell[1])

    def on_board(self, path: Path) -> Path:
        """Where some cells of the area lie on the board."""
        return tuple((self._rows[row], self._cols[col]) for row, col in path) if self.is_cut else path

    def inquiry(self, watch: Watch) -> Inquiry:
        scope, rules = self._scope, rules_of(self._solution)
        rows, cols, kinds, numbers = self._cells()
        palette = palette_in_code_points(kinds, matching_of(self._solution), rules)
        grid = PackedGrid(rows, cols, numbers, palette, rules.diagonals, rules.wrap)
        start = -1 if scope.start is None else self._number(scope.start)
        through = map(self._number, scope.through)
        return Inquiry(grid, holes_in(kinds), self._longest, scope.swaps, through, start, watch)

    def _number(self, cell: Cell) -> int:
        row, col = self.inside(cell)
        return row * len(self._cols) + col

    def _cells(self) -> Cells:
        cells = cells_of(self._solution.board)
        if not self.is_cut:
            return cells
        indices = cells.indices()
        table = [[cells.kinds[indices[row * cells.cols + col]] for col in self._cols] for row in self._rows]
        return pack(table, len(self._cols))
