"""A puzzle file, from its bytes to its grid and the words that come with it."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from wordsolver.errors import InputError, LimitError
from wordsolver.feedback import note
from wordsolver.limits import MAX_CELLS
from wordsolver.model.cells import Cells, pack
from wordsolver.model.notation import parse_board
from wordsolver.reading import edges, literals
from wordsolver.reading.blocks import Block, Page, find_blocks
from wordsolver.reading.complaints import Remark, naming, note_skipped
from wordsolver.reading.decoding import tidy
from wordsolver.reading.dressing import undress
from wordsolver.reading.evidence import MOST_CELLS, Spelled
from wordsolver.reading.files import Source, StrPath
from wordsolver.reading.labels import may_be_numbered, without_labels, without_margins
from wordsolver.reading.rows import is_blank, is_rule, plain
from wordsolver.reading.shapes import lay_out, without_cell_marks, without_punctuation
from wordsolver.reading.sizes import Size, find_size, find_word_count

_LARGE_BYTES = 1 << 18

# The general reader holds the whole text, and an object for each line.
_MOST_LINES = 1_000_000
_MOST_CHARACTERS = 3 * MAX_CELLS


class Document(NamedTuple):
    cells: Cells
    words: list[str]
    is_separated: bool


class _Found(NamedTuple):
    """A grid among lines. `rest` is those lines, blank where the grid was."""

    table: Sequence[Sequence[str]]
    line: int
    rest: list[str]
    is_separated: bool
    words: Sequence[str] = ()
    remarks: Sequence[Remark] = ()
    skipped: Sequence[int] = ()


def open_grid(path: StrPath, encoding: str | None) -> Source:
    return Source(path, encoding, most_lines=MAX_CELLS + 10, longest_line=_MOST_CHARACTERS)


def read_grid(path: StrPath, encoding: str | None, *, board: bool = False) -> Cells:
    """The grid in a file. With `board`, a file of one line holds a board string."""
    source = open_grid(path, encoding)
    if board and source.size < 1000 and not source.is_zip():
        line = "".join(source.text()).strip()
        if line and not any(mark in line for mark in "\n[;|"):
            with naming(source.name):
                return parse_board(line.strip('"'))
    cells = read_document(source, words_here=False).cells
    side = isqrt(cells.rows * cells.cols)
    if board and side > 3 and sorted((cells.rows, cells.cols)) == [1, side * side]:
        note(f"{source.name}: read the {side * side} cells as {side} rows of {side}")
        return cells._replace(rows=side, cols=side)
    return cells


def parse_grid(text: str) -> Cells:
    """The grid in the text of a file."""
    if "\0" in text:
        raise InputError("the grid's text holds a NUL character; remove it")
    text = tidy(text.replace("\r\n", "\n").replace("\r", "\n"))
    return _read_text("the grid's text", [text.removesuffix("\n") + "\n"], words_here=False).cells


def read_document(source: Source, *, words_here: bool) -> Document:
    """Read a puzzle file. Unless `words_here`, whatever is not the grid is skipped."""
    if source.is_zip():
        return _read_workbook(source, words_here)
    if source.size > _LARGE_BYTES and (cells := _read_large(source)):
        return Document(cells, [], is_separated=False)
    pieces, lines, characters = [], 0, 0
    for piece in source.text():
        pieces.append(piece)
        lines += piece.count("\n")
        characters += len(piece)
        if lines > _MOST_LINES or characters > _MOST_CHARACTERS:
            raise LimitError(
                f"{source.name} is too large to be anything but plain rows of equal length, and it is not; "
                "check the rows, and put any words in a file of their own"
            )
    return _read_text(source.name, pieces, words_here)


def _read_large(source: Source) -> Cells | None:
    from wordsolver.reading.large import read_plain

    with naming(source.name):
        found = read_plain(source.text())
        if found is None:
            return None
        cells, heading = found
        size = find_size(heading)
        if size and len(size.numbers) == 2 and not size.fits(cells.rows, cells.cols):
            raise size.mismatch(cells.rows, cells.cols)
    note_skipped(source.name, _filled(_without(heading, size.lines if size else ())), heading)
    return cells


def _read_text(name: str, pieces: list[str], words_here: bool) -> Document:
    """Empties `pieces`, so that a large text is never held twice."""
    lines: list[str] = []
    pieces.reverse()
    while pieces:
        lines += plain(pieces.pop())[:-1].split("\n")
    with naming(name):
        found = _find_literal(lines) or _find_drawn(lines, words_here)
        cells = pack(found.table, len(found.table[0]))
    for line, remark in found.remarks[:3]:
        note(f"{name}, line {line + 1}: {remark}")
    words, skipped = list(found.words), _filled(found.rest)
    if words_here and not words and skipped:
        from wordsolver.reading.prose import words_around

        with naming(name):
            words, skipped = words_around(found.rest, found.line, Spelled(found.table))
    note_skipped(name, sorted({*found.skipped, *skipped}), lines)
    return Document(cells, words, found.is_separated)


def _find_literal(lines: list[str]) -> _Found | None:
    if not literals.looks_like_code("\n".join(line[:1000] for line in lines[:100])):
        return None
    literals.check_length(sum(map(len, lines)))
    literal = literals.read_literal("\n".join(lines))
    if literal is None:
        return None
    rest = ["" if at in literal.lines or literals.is_code(line) else line for at, line in enumerate(lines)]
    if not literal.is_certain and any(len(block.rows) > 1 for block in find_blocks(Page(rest), None)[:1]):
        return None
    if isinstance(literal.rows, str):
        text = literal.rows.strip()
        table = (
            _find_sized(literal.rows.split("\n"), words_here=False).table
            if "\n" in text
            else parse_board(text).table()
        )
    else:
        table = literal.rows
    return _Found(table, literal.lines.start, rest, literal.is_certain, literal.words)


def _find_drawn(lines: list[str], words_here: bool) -> _Found:
    bare, remarks = undress(lines)
    found = _find_sized(bare, words_here)
    return found._replace(remarks=[*remarks, *found.remarks])


def _find_sized(lines: list[str], words_here: bool) -> _Found:
    """The grid, checked against a size stated above it. What looks like a size may be a row of digits."""
    size = find_size(lines)
    lines = _without(lines, find_word_count(lines) if size else ())
    if size is None or len(_filled(lines[:100])) == len(size.lines):
        return _find(lines, None, words_here)
    found = _find(_without(lines, size.lines), size, words_here)
    rows, cols = len(found.table), len(found.table[0])
    if found.line < size.lines[0]:
        return _find(lines, None, words_here)
    has_digits = any(cell.isdecimal() for row in found.table[:50] for cell in row[:50])
    # `1 2` over `3 4` is a square, though its first row fits the second as a size.
    if size.fits(rows, cols) and not (has_digits and (rows, cols) == (1, 2)):
        return found
    is_bare = (
        lines[size.lines[0]].replace(",", "").replace(";", "").replace("\t", "").replace(" ", "").isdecimal()
    )
    labels = size.numbers in ([1, 2], [0, 1])
    if len(size.numbers) == 1 or (is_bare and cols <= 2 and (has_digits or labels)):
        return _find(lines, None, words_here)
    raise size.mismatch(rows, cols)


def _find(lines: list[str], size: Size | None, words_here: bool) -> _Found:
    page = Page(lines)
    if not page.filled:
        raise InputError("there is no grid here, only blank lines; check that the right file was given")
    if len(page.filled) == 1 and (board := _board_line(lines[page.filled[0]], size)):
        return _Found(board.table(), page.filled[0], [], is_separated=False)
    blocks = find_blocks(page, size.numbers[0] if size else None)
    if not blocks:
        raise edges.no_grid(page)
    return _settle(page, blocks[0], blocks[1:], words_here)


def _settle(page: Page, block: Block, others: Sequence[Block], words_here: bool) -> _Found:
    whole = without_margins(block)
    block = edges.trim(page, whole, words_here=words_here)
    edges.check_neighbours(page, block, words_here=words_here)
    skipped = edges.check_alone(page, block, others)
    rest = _without(page.lines, skipped)
    for row in block.rows:
        rest[row.line] = row.beside
    top = block.rows[0].line
    block, guessed = without_labels(page, block)
    edges.check_not_side_by_side(page, block)
    table, remarks = lay_out(page, without_cell_marks(block))
    if may_be_numbered(block):
        remarks.append((top, "the first column is read as cells; if it numbers the rows, write 1. and 2."))
    beyond = [row.line for row in whole.rows if row.line > block.rows[-1].line]
    if beyond and not page.gap(block.rows[-1].line, beyond[0]):
        remarks.append((beyond[0], "this line could be a row, but it is read as a word"))
    is_separated = block.is_separated
    return _Found(without_punctuation(table), top, rest, is_separated, (), remarks, guessed + skipped)


def _board_line(line: str, size: Size | None) -> Cells | None:
    """A file of one line is one row, unless slashes, a stated size or groups of letters say otherwise."""
    groups = line.replace(",", " ").replace(";", " ").split()
    rows, cols = len(groups), max(map(len, groups), default=0)
    in_groups = (
        min(rows, cols) > 2 and abs(rows - cols) <= min(rows, cols) // 2 and len(set(map(len, groups))) == 1
    )
    has_rows = "/" in line or "\\n" in line or in_groups
    return parse_board(line) if has_rows or (size and 1 not in size.numbers) else None


def _read_workbook(source: Source, words_here: bool) -> Document:
    """One sheet holds the grid. The words are on it, or else on the others."""
    from wordsolver.reading.prose import words_around
    from wordsolver.reading.wordlists import is_key_heading
    from wordsolver.reading.workbooks import read_sheets

    sheets = read_sheets(source)
    if not sheets:
        raise InputError(f"{source.name} is an empty workbook; check that the right file was given")
    puzzles = [sheet for sheet in sheets if not is_key_heading(sheet[0])] or sheets
    grids = [sheet for sheet in puzzles if holds_separated_grid(sheet[1])] or puzzles[:1]
    if len(grids) > 1:
        raise InputError(
            f"{source.name} has a grid on sheet {grids[0][0]!r} and another on sheet {grids[1][0]!r}. "
            "Several puzzles need a file each; a sheet named Solution is skipped"
        )
    title, text = grids[0]
    document = _read_text(f"{source.name}, sheet {title!r}", [text], words_here)
    words = document.words
    for other, text in sheets:
        if other != title and words_here and not document.words and (other, text) in puzzles:
            lines = plain(text).split("\n")
            more, skipped = words_around(lines, -1, spelled_in(document.cells))
            note_skipped(f"{source.name}, sheet {other!r}", skipped, lines)
            words = words + more
        elif other != title:
            note(f"{source.name}: skipped sheet {other!r}")
    return document._replace(words=words)


def holds_separated_grid(text: str) -> bool:
    """Whether the top of a text has rows of single letters, as no list of words does."""
    blocks = find_blocks(Page([line[:1000] for line in plain(text).split("\n", 200)[:200]]), None)
    if not blocks or not blocks[0].is_separated:
        return False
    cells = [cell for row in blocks[0].rows for cell in row.cells]
    return 2 * sum(len(cell) == 1 and not cell.isdecimal() for cell in cells) > len(cells)


def spelled_in(cells: Cells) -> Spelled:
    return Spelled(cells.table() if len(cells.numbers) <= MOST_CELLS else [])


def _without(lines: Sequence[str], numbers: Sequence[int]) -> list[str]:
    rest = list(lines)
    for at in numbers:
        rest[at] = ""
    return rest


def _filled(lines: Sequence[str]) -> list[int]:
    return [at for at, line in enumerate(lines) if not is_blank(line) and not is_rule(line)]
