"""Other shapes that a grid may have had, before its line breaks or its first indent were lost."""

from collections.abc import Iterator, Sequence

from wordsolver.model.cells import pack
from wordsolver.model.grid import Grid, cells_of, grid_of
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.paragraphs import Paragraph
from wordsolver.reading.page import Options

_SIDES = range(4, 101)


def best_shape(grid: Grid, paragraphs: Sequence[Paragraph], options: Options) -> tuple[Grid, str] | None:
    """A shape in which more of the words are found, and what to say of it."""
    others = [*_rectangles(grid), *_indents(grid)]
    if not others or not paragraphs:
        return None
    phrases = set().union(*(paragraph.phrases() for paragraph in paragraphs))
    # One line of cells may be a Boggle board, whatever was asked for.
    ways = (options, options._replace(board=True)) if min(grid.shape) == 1 else (options,)
    totals = [max(Evidence(other, each).total(phrases) for each in ways) for other, _ in others]
    least = sum(len(paragraph.lines) for paragraph in paragraphs) / 3
    is_better = max(totals) > max(Evidence(grid, options).total(phrases) + 0.5, least)
    return others[totals.index(max(totals))] if is_better else None


def _rectangles(grid: Grid) -> Iterator[tuple[Grid, str]]:
    short, long = sorted(grid.shape)
    for cols in sorted(_SIDES, key=lambda cols: cols + long // cols) if short == 1 else ():
        rows, rest = divmod(long, cols)
        if not rest and rows in _SIDES:
            remark = f"read the cells as {rows} rows of {cols}, because the words are found that way"
            yield grid_of(cells_of(grid).reshaped(rows, cols)), remark


def _indents(grid: Grid) -> Iterator[tuple[Grid, str]]:
    rows, cols = grid.shape
    if rows < 3 or max(rows, cols) >= _SIDES.stop or not grid[0, 0] or grid[0, -1]:
        return
    first, *rest = cells_of(grid).table()
    for indent in range(1, cols):
        if first[-indent]:
            break
        remark = "the first row has lost its indent; it is moved to where the words are found"
        yield grid_of(pack([first[-indent:] + first[:-indent], *rest], cols)), remark
