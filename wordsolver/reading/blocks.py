"""Group a file's lines into blocks that could be a grid, and choose the one that is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from wordsolver.model.cells import check_size
from wordsolver.model.graphemes import join_qu
from wordsolver.reading.evidence import Spelled
from wordsolver.reading.rows import DELIMITERS, SPACED, UNSPACED, Row, Splitter, is_blank, is_rule, singles
from wordsolver.reading.wordlists import is_words_heading

_BOARD_SIDE = 6


class Block(NamedTuple):
    """Neighbouring lines that are all rows under one separator."""

    separator: str
    rows: list[Row]

    @property
    def cols(self) -> int:
        return usual_length(self.rows)

    @property
    def is_separated(self) -> bool:
        """Whether this is plainly a grid. A list of words can pass for unspaced rows, but not for these."""
        return self.separator != UNSPACED and sum(len(row.cells) > 1 for row in self.rows) > 1

    def spelled(self) -> Spelled:
        return spelled_by(self.rows)

    def overlaps(self, other: "Block") -> bool:
        return self.rows[0].line <= other.rows[-1].line and other.rows[0].line <= self.rows[-1].line


class Page:
    """The lines of a file. Blank lines and rules hold nothing, but blank lines set things apart."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.splitter = Splitter()
        blank = list(map(is_blank, lines))
        self.filled = [at for at, line in enumerate(lines) if not blank[at] and not self._is_rule(at, line)]
        self._blanks = list(accumulate(blank))

    def gap(self, one: int, other: int) -> int:
        """The number of blank lines between two filled lines."""
        return abs(self._blanks[one] - self._blanks[other])

    def usual_gap(self, rows: Sequence[Row]) -> int:
        gaps = Counter(self.gap(above.line, below.line) for above, below in pairwise(rows))
        return min(gaps, key=lambda gap: (-gaps[gap], gap), default=0)

    def paragraphs(self, rows: Sequence[Row]) -> list[list[Row]]:
        """Cut rows apart wherever there are more blank lines than usual."""
        usual = self.usual_gap(rows)
        parts = [[rows[0]]]
        for above, below in pairwise(rows):
            if self.gap(above.line, below.line) > usual:
                parts.append([])
            parts[-1].append(below)
        return parts

    def _is_rule(self, at: int, line: str) -> bool:
        if not is_rule(line):
            return False
        # In an unspaced grid whose holes are dashes or underscores, a whole row may be holes.
        near = [other for other in self.lines[max(at - 3, 0) : at + 4] if len(other) == len(line)]
        mark = line[0]
        return bool(line.strip(mark)) or not any(
            " " not in other and (mark in other or mark == "_") and not is_rule(other) for other in near
        )


def spelled_by(rows: Sequence[Row]) -> Spelled:
    """The evidence of some rows. In a shape, cells that start at the same place share a column."""
    if len({len(row.cells) for row in rows}) == 1 or len(rows) * max(len(row.cells) for row in rows) > 10_000:
        return Spelled([row.cells for row in rows])
    places = sorted({start for row in rows for start in row.starts})[:200]
    laid = (dict(zip(row.starts, row.cells, strict=True)) for row in rows[:200])
    return Spelled([[row.get(place, "") for place in places] for row in laid])


def usual_length(rows: Sequence[Row]) -> int:
    lengths = Counter(len(row.cells) for row in rows)
    return max(lengths, key=lambda length: (lengths[length], length))


def find_blocks(page: Page, rows_expected: int | None) -> list[Block]:
    """Every block that could be the grid, the likeliest first."""
    blocks = []
    for separator in (*DELIMITERS, SPACED):
        if any(separator in page.lines[at] for at in page.filled) or separator == SPACED:
            for run in _runs(page, page.lines, separator):
                blocks += [Block(separator, rows) for rows in _puzzles(page, run, rows_expected)]
    # `Word Bank` would pass for a row with a hole.
    bare = [
        "" if " " in line.strip() and is_words_heading(line) else line for line in _without_row_numbers(page)
    ]
    for run in _runs(page, bare, UNSPACED):
        for _, alike in groupby(run, key=lambda row: bare[row.line] is page.lines[row.line]):
            blocks += [Block(UNSPACED, rows) for rows in _unspaced(page, list(alike), rows_expected)]

    blocks.sort(key=lambda block: (block.is_separated, _weight(block), -block.rows[0].line), reverse=True)
    for at, other in enumerate(blocks[1:6], 1):
        if _yields_to(blocks[0], other):
            blocks.insert(0, blocks.pop(at))
    return blocks


def _runs(page: Page, lines: Sequence[str], separator: str) -> Iterator[list[Row]]:
    run: list[Row] = []
    cells = 0
    for at in page.filled:
        if row := page.splitter.row(at, lines[at], separator):
            run.append(row)
            cells += len(row.cells)
            check_size(cells - len(run) - 2 * len(row.cells) - 1000)
        elif run:
            yield run
            run, cells = [], 0
    if run:
        yield run


def _puzzles(page: Page, run: list[Row], rows_expected: int | None) -> list[list[Row]]:
    """Tell a stray blank line inside one grid from a blank line between two things."""
    first, *others = page.paragraphs(run)
    if len(run) == rows_expected:
        return [run]
    puzzles, above = [list(first)], first
    for below in others:
        cols = usual_length(above)
        alike = cols == usual_length(below) or (
            _has_gaps(above)
            and (_has_gaps(below) or below[0].starts[0] > min(row.starts[0] for row in above))
        )
        shorter = min(len(above), len(below))
        twins = len(above) == len(below) and len(run) != cols
        if alike and not (shorter > 1 and (twins or shorter >= 0.6 * cols)):
            puzzles[-1] += below
        else:
            puzzles.append(list(below))
        above = below
    return puzzles


def _has_gaps(rows: Sequence[Row]) -> bool:
    return len({(row.starts[0], len(row.cells)) for row in rows}) > min(2, len(rows) - 1) > 0


def _unspaced(page: Page, run: list[Row], rows_expected: int | None) -> Iterator[list[Row]]:
    """Any word is an unspaced row, so here a block must also have equal rows or a plain shape."""
    for rows in page.paragraphs(run):
        if cut := _cut_at_gutter(rows) or _cut_at_left_gutter(rows):
            yield cut
        elif _is_shaped(rows):
            yield rows
        elif _is_shaped(rows[1:]):
            yield rows[1:]
        elif joined := _with_qu_cells(rows):
            yield joined
    for _, equal in groupby(run, key=lambda row: len(row.cells)):
        for rows in _puzzles(page, list(equal), rows_expected):
            if len(rows) > 1 or _extent(rows[0]) == len(rows[0].cells):
                yield rows


def _extent(row: Row) -> int:
    return row.starts[-1] - row.starts[0] + 1


def _is_shaped(rows: Sequence[Row]) -> bool:
    """Phrases have gaps too, but they neither start in different places nor end in the same one."""
    if len(rows) < 2 or len({len(row.cells) for row in rows}) == 1:
        return False
    if len({row.starts[0] for row in rows}) > 1:
        return True
    ends = [row.starts[-1] for row in rows]
    last = max(ends)
    full = [at for at, end in enumerate(ends) if end == last]
    if len(full) < 2 or 2 * len(full) < len(rows):
        return False
    gapped = [row for row in rows[max(full[0], 1) : full[-1] + 1] if _extent(row) > len(row.cells)]
    # One short phrase among full rows is the title of a second puzzle.
    return bool(gapped) and not (len(gapped) == len(rows) - len(full) == 1 and gapped[0].starts[-1] < last)


def _cut_at_gutter(rows: Sequence[Row]) -> list[Row] | None:
    """Equal rows, with words to their right beyond a gap that runs from top to bottom."""
    cols = min(len(row.cells) for row in rows)
    first = rows[0].starts
    cols = next((at for at in range(1, min(cols, 200)) if first[at] - first[at - 1] > 1), cols)
    if len(rows) < 3 or cols < 3 or len({len(row.cells) for row in rows}) == 1:
        return None
    for row in rows:
        if row.starts[cols - 1] != first[0] + cols - 1:
            return None
        if len(row.cells) > cols and row.starts[cols] < first[0] + cols + 2:
            return None
    return [row.keep(slice(cols))._replace(beside=written(row.keep(slice(cols, None)))) for row in rows]


def _cut_at_left_gutter(rows: Sequence[Row]) -> list[Row] | None:
    """The same with the words on the left, which is how it looks in a mirror."""
    if len(rows) > 200 or len({row.starts[-1] for row in rows}) > 1 or rows[0].starts[-1] > 400:
        return None
    cut = _cut_at_gutter([Row(row.line, row.cells[::-1], [-at for at in row.starts[::-1]]) for row in rows])
    if not cut or any(
        row.starts[0] != rows[0].starts[0] for row, kept in zip(rows, cut, strict=True) if kept.beside
    ):
        return None
    cols = len(cut[0].cells)
    return [row.keep(slice(-cols, None))._replace(beside=written(row.keep(slice(-cols)))) for row in rows]


def written(row: Row) -> str:
    """An unspaced row with its gaps."""
    gaps = [0, *(after - before - 1 for before, after in pairwise(row.starts))]
    return "".join(" " * gap + cell for gap, cell in zip(gaps, row.cells, strict=False))


def _with_qu_cells(rows: Sequence[Row]) -> list[Row] | None:
    """A small board whose rows are equal only with `qu` as one cell. In a word search, that is a typo."""
    lengths = {len(row.cells) for row in rows}
    if len(lengths) == 1 or min(lengths) > _BOARD_SIDE or len(rows) > _BOARD_SIDE:
        return None
    joined = [join_qu(row.cells) for row in rows]
    if len(set(map(len, joined))) > 1:
        return None
    return [Row(row.line, cells, range(len(cells))) for row, cells in zip(rows, joined, strict=True)]


def _without_row_numbers(page: Page) -> list[str]:
    """Blank out the `1.`, `2.`, ... before unspaced rows, which would otherwise be cells."""
    lines = list(page.lines)
    numbered = [at for at in page.filled if lines[at][:12].lstrip(" |Rrow")[:1].isdecimal()]
    label = r"(?i)[ |]*+(?:row ?)?(\d{1,6})[.:)]?[ \t,;|]++(?=[\d ]*+[^\d\s]|\d{3,}+\s*+$)"
    labels = {at: re.match(label, lines[at]) for at in numbered}
    # With one space after every number, `10.` moving its line to the right makes no shape.
    is_flush = not any(found and found[0].endswith("  ") for found in labels.values())
    for above, below in pairwise(page.filled):
        one, other = labels.get(above), labels.get(below)
        if one and other and int(other[1]) == int(one[1]) + 1:
            for at, end in ((above, one.end()), (below, other.end())):
                lines[at] = " " * (1 if is_flush else end) + page.lines[at][end:]
    return lines


def _weight(block: Block) -> tuple[bool, int]:
    """One unspaced line is more often a title than a grid. Otherwise, the more letters the likelier."""
    return len(block.rows) > 1 or block.separator != UNSPACED, _letters(block)


def _letters(block: Block) -> int:
    """Holes and long cells count half, so that a puzzle outweighs its solution."""
    total = 0
    for row in block.rows:
        holes = sum(row.cells[:200].count(hole) for hole in "#_.-*")
        total += len(row.cells) + singles(row.cells) - holes + 2 * len(row.beside)
    return total


def _yields_to(best: Block, other: Block) -> bool:
    """Whether the heavier block is only a part of `other`, or a list of the words in it."""
    if best.overlaps(other):
        # The thin parts of an unspaced shape look like spaced rows.
        thin = best.separator == SPACED and other.separator == UNSPACED
        return thin and _letters(other) > 3 * _letters(best) and _is_inside(best, other)
    if best.separator != UNSPACED:
        return False
    sample, spelled = best.rows[:20], other.spelled()
    has_room = len(other.rows) * other.cols > best.cols
    return (
        has_room
        and 2 * sum("".join(row.cells) in spelled for row in sample) > len(sample)
        and not _spells_rows(best, other)
    )


def _spells_rows(block: Block, other: Block) -> bool:
    spelled = block.spelled()
    return all("".join(row.cells) in spelled for row in other.rows[:20])


def _is_inside(thin: Block, shape: Block) -> bool:
    """Whether the rest of a shape is cells too, and not a title or words that stand next to a grid."""
    lines, spelled = {row.line for row in thin.rows}, thin.spelled()
    rest = [row for row in shape.rows if row.line not in lines][:20]
    return len(rest) > 1 and 2 * sum(spelled.most_of(written(row)) for row in rest) < len(rest)
