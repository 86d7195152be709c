"""Settle the edges of the chosen block: a title, a word or a broken row may lie on either side."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from wordsolver.errors import InputError, quoted
from wordsolver.reading.blocks import Block, Page, spelled_by, written
from wordsolver.reading.complaints import LineError, uneven
from wordsolver.reading.evidence import Spelled
from wordsolver.reading.rows import DELIMITERS, KEY_WORDS, SPACED, UNSPACED, Row, is_number, is_word, singles

_MOST_TITLE_LINES = 3
_MOST_TOUCHING_WORDS = 60
_RAGGED = (
    "the lines differ in length, as in a list of words or a shape that lost its indents; "
    "a grid needs equal rows, with # for a hole"
)


def no_grid(page: Page) -> InputError:
    line = page.filled[0]
    return LineError(
        line,
        f"{quoted(page.lines[line].strip())} is not a row of letters, and no grid follows it; "
        "write one row a line, with the same number of cells in each",
    )


def trim(page: Page, block: Block, *, words_here: bool) -> Block:
    """Drop a title and words that only happen to fit the block."""
    rows = block.rows
    if block.separator == UNSPACED:
        for below in (True, False):
            rows = _without_words(page, rows, below=below, words_here=words_here)
    for _ in range(_MOST_TITLE_LINES):
        if len(rows) > 2 and _is_title(page, block._replace(rows=rows)):
            rows = rows[1:]
    return block._replace(rows=rows)


def check_neighbours(page: Page, block: Block, *, words_here: bool) -> None:
    """Refuse a line that touches the grid and is more likely a broken row than anything else."""
    spelled = block.spelled()
    for below in (False, True):
        beyond = _touching(page, block, below)
        if not beyond:
            continue
        line = beyond[0]
        if _are_ragged_rows(page, block, beyond, spelled, below=below):
            raise LineError(line, _RAGGED)
        for separator in (*DELIMITERS, SPACED):
            row = page.splitter.row(line, page.lines[line], separator)
            if separator != block.separator and row and _is_stray_row(row, block.cols):
                raise LineError(line, "this row is not separated like the others; write them all alike")
        if _is_broken_row(page, block, beyond, spelled, below=below, words_here=words_here):
            raise _broken(page, block, line, below)


def check_alone(page: Page, block: Block, others: Sequence[Block]) -> list[int]:
    """Refuse a second puzzle. Returns the lines of this puzzle's solution, if that is shown too."""
    spelled = block.spelled()
    known, lines = [block], []
    for other in others[:50]:
        if any(map(other.overlaps, known)):
            continue
        heading = page.filled[bisect_left(page.filled, other.rows[0].line) - 1]
        is_headed = re.search(rf"(?i)\b(?:{KEY_WORDS}|solved)\b", page.lines[heading][:200]) is not None
        if _is_solution(block, other, is_headed=is_headed):
            known.append(other)
            lines += [heading] * is_headed + [row.line for row in other.rows]
        elif _is_puzzle(page, block, other, spelled) or _is_cut_off(page, block, other):
            first, second = sorted((block.rows[0].line, other.rows[0].line))
            raise LineError(
                second,
                f"a second grid starts here, after the one at line {first + 1}. Several puzzles need a file "
                "each; if this is all one grid, remove what stands between its rows",
            )
    return lines


def check_not_side_by_side(page: Page, block: Block) -> None:
    """Refuse solid grids with a gutter between them. Groups of five letters are too narrow to be grids."""
    widths = _runs_of_cells(page, block, block.rows[0])
    if len(widths) < 2 or min(widths) < 4:
        return
    runs = [_runs_of_cells(page, block, row) for row in block.rows[:200]]
    height = runs.count(widths)
    is_solid = all(run == widths or run in ([widths[0]], [widths[-1]]) for run in runs)
    if is_solid and height > 2 and 3 * min(widths) > 2 * height:
        raise LineError(
            block.rows[0].line,
            f"a second grid stands beside the first, after its column {widths[0]}. Several puzzles need a "
            "file each; if this is all one grid, close the gap or fill it with #",
        )


def _runs_of_cells(page: Page, block: Block, row: Row) -> list[int]:
    """How many cells there are from each wider gap, or each bar in a spaced row, to the next."""
    if block.separator == SPACED and "|" in page.lines[row.line]:
        counts = [len(part.split()) for part in page.lines[row.line].split("|")]
        return [count for count in counts if count > 1]
    if isinstance(row.starts, range):
        return [len(row.cells)]
    steps = [after - before for before, after in pairwise(row.starts)]
    least = min(steps, default=0)
    cuts = [0, *(at for at, step in enumerate(steps, 1) if step > least), len(row.cells)]
    return [stop - start for start, stop in pairwise(cuts)]


def _text(row: Row) -> str:
    return "".join(row.cells)


def _is_numbers(row: Row) -> bool:
    return all(map(is_number, row.cells))


def _is_stray_row(row: Row, cols: int) -> bool:
    if len(row.cells) < 3 or abs(len(row.cells) - cols) > 1 or _text(row).lower() == "wordsearch":
        return False
    return (
        2 * singles(row.cells) > len(row.cells) and not any(map(is_word, row.cells)) and not _is_numbers(row)
    )


def _is_unlike(text: str, rows: Sequence[Row]) -> bool:
    """Whether a line is in another case or script than the rows, or is a date among letters."""
    letters = re.sub("Qu|ß", "", "".join(_text(row)[:200] for row in rows[:20]))
    if letters.isalpha() and text[:1].isdecimal() and re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", text[:20]):
        return True
    text = re.sub("Qu|ß", "", text[:200])
    if len(letters) < 6:
        return False
    if letters.isupper():
        return text.islower() or (text.istitle() and not text.isupper()) or sum(map(str.islower, text)) > 2
    if letters.upper() == letters.lower() and not letters.isascii():
        return text.upper() != text.lower()
    return letters.islower() and (text.isupper() or text.istitle())


def _has_gap(row: Row) -> bool:
    return row.starts[-1] - row.starts[0] >= len(row.cells)


def _is_title(page: Page, block: Block) -> bool:
    first, *rest = block.rows
    if _is_numbers(first) or _text(first)[:3].lower() == "abc":
        return False
    if len(first.cells) < 20 and _text(first).lower() in ("wordsearch", "wordsearchpuzzle"):
        return len(rest[0].cells) != len(first.cells) or _has_gap(first) != _has_gap(rest[0])
    if page.gap(first.line, rest[0].line) > page.usual_gap(block.rows):
        if _is_unlike(_text(first), rest) or len(first.cells) != block.cols:
            return True
        if block.separator == SPACED and block.cols not in (len(rest), len(block.rows)):
            raise LineError(
                first.line, "this could be a title or the first row; remove it, or the blank line after it"
            )
        return len(block.rows) != block.cols and block.separator not in DELIMITERS
    if block.separator != UNSPACED:
        return False
    is_phrase = _has_gap(first) and not any(
        _has_gap(row) or row.starts[0] != rest[0].starts[0] for row in rest
    )
    # A word processor capitalises the first row of a grid in lower case.
    is_capitalised = _text(first)[1:].islower() and _text(rest[0]).islower() and len(block.rows) == block.cols
    return is_phrase or (
        _is_unlike(written(first), rest) and not is_capitalised and not _text(first).islower()
    )


def _without_words(page: Page, rows: list[Row], *, below: bool, words_here: bool) -> list[Row]:
    """Drop the words at one end of an unspaced grid that are as wide as it is."""
    order = 1 if below else -1
    parts = page.paragraphs(rows)[::order]
    goes_on = bool(_touching(page, Block(UNSPACED, rows), below))
    inward = rows[::order]
    if len(parts) > 1 and len(parts[-1]) <= max(map(len, parts[:-1])):
        kept = inward[: -len(parts[-1])]
        spelled = spelled_by(kept)
        if goes_on or any(_text(row) in spelled for row in parts[-1][:20]):
            return kept[::order]
    if (
        words_here
        and sum(len(row.cells) for row in rows) < 5000
        and len({len(row.cells) for row in rows}) > 1
    ):
        inward = _without_flush_words(inward)
    while words_here and 2 < len(inward) > len(rows) - 20 and len(inward) * len(inward[0].cells) < 10_000:
        if not _is_word(inward[-1], inward[:-1], in_list=goes_on or len(inward) < len(rows), below=below):
            break
        inward = inward[:-1]
    return inward[::order]


def _without_flush_words(inward: list[Row]) -> list[Row]:
    """Drop a list that touches a shape. Its lines start at the margin, and the other lines spell most."""
    count = found = 0
    for depth, row in enumerate(inward[:2:-1][:_MOST_TOUCHING_WORDS], 1):
        if row.starts[0] > 0:
            break
        inner = inward[:-depth]
        # Three letters are often spelled by chance, so they count only where they break the outline.
        in_outline = all(list(other.starts) == list(row.starts) for other in inner[-3:])
        if len(row.cells) > 2 + in_outline and spelled_by(sorted(inner)).most_of(written(row)):
            found += 1
            count = depth if 2 * found >= depth else count
    if not count:
        return inward
    *_, before, last = shape = inward[:-count]
    is_narrower = last.starts[-1] < before.starts[-1] - 2
    is_wordlike = last.starts[0] == 0 and min(map(len, written(last).split())) > 2
    if is_wordlike and (before.starts[0] > 1 or is_narrower):
        raise LineError(
            last.line,
            "this could be a row of the shape or a word that is not in it; "
            "put a blank line between the grid and the words",
        )
    return shape


def _is_word(row: Row, rest: Sequence[Row], *, in_list: bool, below: bool) -> bool:
    """A row may repeat another by chance, so a spelled row is a word only with more to show for it."""
    text = _text(row)
    if below and _is_unlike(text, rest[: len(rest) // 2 + 1]):
        return True
    is_surplus = len(rest) >= len(text) > 3 and text not in map(_text, rest)
    widest = max(len(other.cells) for other in rest)
    is_short = (3 if row.starts[0] == 0 else 4) < len(row.cells) < widest and not _has_gap(row)
    return (in_list or is_surplus or is_short) and len(set(row.cells)) > 2 and text in spelled_by(rest)


def _touching(page: Page, block: Block, below: bool) -> list[int]:
    """The next few lines out from the block, up to a blank line."""
    line = block.rows[-1 if below else 0].line
    at = bisect_left(page.filled, line)
    usual = page.usual_gap(block.rows)
    lines = []
    for other in page.filled[at + 1 : at + 21] if below else page.filled[max(at - 20, 0) : at][::-1]:
        if page.gap(line, other) > usual:
            break
        lines.append(line := other)
    return lines


def _are_ragged_rows(page: Page, block: Block, beyond: list[int], spelled: Spelled, *, below: bool) -> bool:
    """Whether the block is only the tip or the widest part of a shape that lost its indents."""
    is_tip = block.cols == 1 and len(block.rows) < 3
    texts = [page.lines[at].strip() for at in beyond[:3]]
    if len(texts) < 2 or not all(map(str.isalpha, texts)) or (below and not is_tip):
        return False
    lengths = [block.cols, *map(len, texts)]
    tapers = (
        block.separator == UNSPACED and lengths == sorted(lengths, reverse=True) and lengths[1] < block.cols
    )
    return is_tip or (
        tapers
        and not any(_is_unlike(text, block.rows) for text in texts)
        and not any(map(spelled.most_of, texts))
    )


def _is_broken_row(
    page: Page, block: Block, beyond: list[int], spelled: Spelled, *, below: bool, words_here: bool
) -> bool:
    texts = [page.lines[at].strip(" \t|") for at in beyond]
    cols = block.cols
    after = page.splitter.row(beyond[1], texts[1], block.separator) if len(beyond) > 1 else None
    more_rows = after is not None and len(after.cells) == cols and not _is_unlike(texts[1], block.rows)
    if block.separator != UNSPACED and more_rows and cols > 2:
        return True
    row = page.splitter.row(beyond[0], texts[0], UNSPACED)
    if row is None or _is_numbers(row):
        return False
    missing = abs(len(row.cells) - cols)
    if _is_unlike(texts[0], block.rows) and not (
        below and missing < 2 and len(beyond) == 1 and not words_here
    ):
        return False
    is_word_here = spelled.most_of(texts[0])
    if block.separator != UNSPACED:
        return below and len(beyond) == 1 and missing < 2 < cols and not is_word_here and not words_here
    if more_rows and after and not _has_gap(after) and not (words_here and texts[1] in spelled):
        return True
    if below and len(beyond) == 1 and not words_here:
        return not _has_gap(row) or missing < 2
    if is_word_here or _has_gap(row) or re.match(r"(?i)words?$|wordsearch|word.?(list|bank)", texts[0]):
        return False
    if len(beyond) > 2 and not any(map(spelled.most_of, texts)):
        return True
    if len(row.cells) == 2 * cols > 14:  # Two rows that lost the line end between them.
        return True
    return missing <= (1 if len(beyond) > 1 and words_here else 2) or (
        below and (len(beyond) == 1 or not words_here)
    )


def _broken(page: Page, block: Block, line: int, below: bool) -> LineError:
    beyond = _touching(page, block, below)
    goes_on = len(beyond) > 1 and len(page.lines[beyond[1]]) == len(page.lines[block.rows[0].line])
    if (
        block.separator == UNSPACED
        and not (goes_on and len(block.rows) > 2)
        and len({len(page.lines[at]) for at in page.filled[:1000]}) > 4
        and 3 * len(block.rows) < len(page.filled)
    ):
        return LineError(line, _RAGGED)
    row = page.splitter.row(line, page.lines[line], UNSPACED)
    advice = f". If it is {'a word' if below else 'a title'}, put a blank line between it and the grid"
    if goes_on:
        advice = ""
    if block.separator != UNSPACED or row is None or len(row.cells) == block.cols:
        return LineError(
            line, "this line is not written like the rows next to it; write them all alike" + advice
        )
    return uneven(line, len(row.cells), block.cols, advice)


def _is_solution(block: Block, other: Block, *, is_headed: bool) -> bool:
    """A grid under a heading that says so, or the same grid with its filler hidden."""
    if len(other.rows) < 2 or other.rows[0].line < block.rows[0].line:
        return False
    if is_headed and (other.is_separated or other.cols == block.cols):
        return True
    if len(other.rows) != len(block.rows) or other.cols != block.cols:
        return False
    pairs = [
        pair
        for row, solved in zip(block.rows[:50], other.rows, strict=False)
        for pair in zip(row.cells[:50], solved.cells, strict=False)
    ]
    shown = all(cell.lower() == solved.lower() or not solved.isalnum() for cell, solved in pairs)
    return shown and any(cell != solved for cell, solved in pairs)


def _is_cut_off(page: Page, block: Block, other: Block) -> bool:
    """A lone row that would fit the grid, but for a line or two of something else between them."""
    row, top = other.rows[0], block.rows[0]
    if not block.is_separated or other.separator != block.separator or _is_numbers(row):
        return False
    fits = len(row.cells) == block.cols or row.fields == top.fields > 0
    nearest = top if row.line < top.line else block.rows[-1]
    apart = abs(bisect_left(page.filled, row.line) - bisect_left(page.filled, nearest.line))
    is_last_row = (
        apart == 1 and row.line > top.line and len(other.rows) == 1 and len(row.cells) == block.cols - 1
    )
    is_near = (fits and 1 < apart < 5) or (is_last_row and _text(row) not in block.spelled())
    return is_near and singles(row.cells) == len(row.cells) > 2


def _is_puzzle(page: Page, block: Block, other: Block, spelled: Spelled) -> bool:
    rows = other.rows[:20]
    if other.separator != UNSPACED:
        letters = [
            cell for row in rows for cell in row.cells[:20] if not is_number(cell) or block.cols == other.cols
        ]
        found = any(_text(row) in spelled for row in rows) and other.cols != block.cols
        return (
            other.is_separated
            and not found
            and 2 * sum(len(cell) == 1 for cell in letters) > len(letters) > 3
        )
    if block.separator != UNSPACED or len(rows) < 2 or any(len(row.cells) != other.cols for row in rows):
        return False
    is_twin = (len(other.rows), other.cols) == (len(block.rows), block.cols)
    if is_twin and (min(len(rows), other.cols) > 5 or _text(rows[0]) == _text(block.rows[0])):
        return True
    sizeable = other.cols == block.cols or (
        min(len(rows), other.cols) > 3 and not _touching(page, other, True)
    )
    return (
        sizeable
        and 2 * len(other.rows) >= min(other.cols, len(block.rows))
        and not any(_text(row) in spelled for row in rows)
    )
