"""Plain input, which is parsed by this grammar and needs no guess.

    text   = a grid alone, or puzzles as `wordsolver read` writes them
    puzzle = ["Title: " title] grid ["Words:" and a word a line], with blank lines between the parts
    grid   = two or more rows of one form, as `plain_rows` defines it, with a letter on each edge

A grid is packed as it streams past, so this is also the fast way through a huge file. Any other text is left
to the rest of the layout.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from wordsolver._core.rows import may_have_blank_line
from wordsolver.errors import LimitError
from wordsolver.limits import MAX_PAGES
from wordsolver.model.cells import Cells, pack
from wordsolver.model.graphemes import width
from wordsolver.model.notation import BOARD_SIZES
from wordsolver.model.tiles import tile_of
from wordsolver.reading.layout import ends, margins, vocabulary
from wordsolver.reading.layout.plain_rows import RowForm, forms_of
from wordsolver.reading.layout.sheet import MAX_LINES, standardised
from wordsolver.reading.page import Options, Page

_EDGE_ROWS = 10_000  # in which a side must show a letter


class _NotPlainError(Exception):
    pass


def plain_pages(name: str, text: Iterable[str], options: Options) -> list[Page] | None:
    """A page for each puzzle, or None if the text is not plain.

    `text` comes in pieces that each end a line. If no words are wanted, only a grid alone is plain.
    """
    if options.layout == "boards" or (options.rules and options.rules.marks):
        return None
    try:
        pages = _puzzles(name, text, options)
    except (_NotPlainError, LimitError):  # the rest of the layout meets the same limit, and names the file
        return None
    return pages if len(pages) > 1 else [pages[0]._replace(place=name)]


def _require(condition: object) -> None:
    if not condition:
        raise _NotPlainError


def _puzzles(name: str, text: Iterable[str], options: Options) -> list[Page]:
    pages: list[Page] = []
    title, line, words_left = None, 1, MAX_LINES
    for is_blank, pieces in _paragraphs(text):
        first = next(pieces)
        if is_blank:
            line += sum(piece.count("\n") for piece in chain([first], pieces))
        elif options.with_words and first.startswith("Title: "):
            _require(not title and first.count("\n") == 1 and not any(pieces))
            title, line = first.removeprefix("Title: ").strip(), line + 1
        elif options.with_words and first.startswith("Words:\n"):
            _require(pages and not pages[-1].entries and not title)
            words = _words(chain([first.removeprefix("Words:\n")], pieces), words_left)
            pages[-1] = pages[-1]._replace(entries=[words])
            line, words_left = line + 1 + len(words), words_left - len(words)
        else:
            _require(len(pages) < MAX_PAGES and all(map(_has_title_or_words, pages[-1:])))
            grid = _grid(first, pieces, options)
            pages.append(Page(f"{name}, line {line}", "character", title=title, tables=[grid]))
            title, line = None, line + grid.rows
    _require(pages and not title and (len(pages) == 1 or _has_title_or_words(pages[-1])))
    return pages


def _has_title_or_words(puzzle: Page) -> bool:
    """Without either, a second grid may be the first one's key, or more of its rows after a blank line."""
    return bool(puzzle.title or puzzle.entries)


def _paragraphs(text: Iterable[str]) -> Iterator[tuple[bool, Iterator[str]]]:
    """The runs of blank lines and the runs of other lines: whether each is blank, and its text in pieces."""
    parts = (part for piece in map(standardised, text) for part in _cut_at_blank_lines(piece) if part)
    return groupby(parts, str.isspace)


def _cut_at_blank_lines(piece: str) -> Iterator[str]:
    start = 0
    for blank in re.finditer(r"\n([ \t\n]*\n)", "\n" + piece) if may_have_blank_line(piece) else ():
        yield from (piece[start : blank.start()], blank[1])
        start = blank.end() - 1
    yield piece[start:]


def _words(pieces: Iterable[str], most: int) -> list[str]:
    words: list[str] = []
    for piece in pieces:
        words += map(str.strip, piece.splitlines())
        _require(len(words) <= most)
    _require(words and all(map(vocabulary.is_one_word, words)))
    return words


def _grid(first: str, rest: Iterable[str], options: Options) -> Cells:
    for form in forms_of(first):
        if cells := form.cells_in(first):
            grid = pack(chain([cells], _more_cells(form, rest)), form.cols)
            _require(grid.rows > 1 and not _may_be_more_than_a_grid(grid, form, options))
            return grid
    raise _NotPlainError


def _more_cells(form: RowForm, pieces: Iterable[str]) -> Iterator[Sequence[str]]:
    for piece in pieces:
        cells = form.cells_in(piece) or ()
        _require(cells)
        yield cells


def _may_be_more_than_a_grid(grid: Cells, form: RowForm, options: Options) -> bool:
    """Whether an edge may be a frame, bullets, labels, a title or a word, or each row a whole board."""
    numbers, cols = grid.indices(), grid.cols
    top, bottom = numbers[:cols], numbers[-cols:]
    # The second column is checked too, as it holds the separator in `C.A.T`.
    columns = (numbers[col : _EDGE_ROWS * cols : cols] for col in (0, 1, cols - 1))
    if not all(any(_is_one_letter(grid.kinds[n]) for n in line) for line in (top, bottom, *columns)):
        return True
    if form.separator:
        return margins.has_lettered_labels(grid)
    if options.board and cols in BOARD_SIZES and grid.rows != cols:
        return True
    return ends.has_text_at_ends(grid, options)


def _is_one_letter(cell: str) -> bool:
    letters = tile_of(cell).faces[0]
    return letters[:1].isalpha() and width(letters) == 1
