"""Whether the first and last lines of a grid are its rows, or a title and words that touch it."""

from collections.abc import Sequence
from itertools import pairwise

from wordsolver.errors import InputError
from wordsolver.model.cells import Cells
from wordsolver.reading.layout import vocabulary
from wordsolver.reading.layout.candidates import grid_from
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.lattice import Table, has_gaps, usual
from wordsolver.reading.layout.rows import Row, Style
from wordsolver.reading.layout.sheet import LineError, Sheet, letters_in
from wordsolver.reading.page import Options, Page

_SHORTEST_TITLE = 6  # letters. A shorter row may be an English word by chance
_LONGEST_WORD = 40
_END_ROWS = 150  # at each end of a plain grid, by which its first and last are judged


def without_text_at_ends(rows: list[Row], style: Style, sheet: Sheet, options: Options) -> list[Row]:
    """The rows without titles and words that touch the grid. A broken row stays, and is refused later."""
    last = rows[-1:]
    if not style.is_separated and len(rows) > 2:
        rows = _without_words(_without_words(rows, sheet, options)[::-1], sheet, options)[::-1]
    for is_top in (True, False) * 3 if options.layout not in ("rows", "shape") else ():
        rest = rows[1:] if is_top else rows[:-1]
        if not rest:
            break
        row = rows[0] if is_top else rows[-1]
        model = rows[1:-1] if len(rows) > 4 else rest  # the other end may be text too
        if not _fits(row, model, style):
            is_text = _is_text(row, model, style)
        elif style.is_separated or len(row.cells) > _LONGEST_WORD:
            is_text = False
        elif is_top:
            is_text = _is_title(rows, model)
        else:
            may_be_listed = (options.with_words and not options.board) or [row] != last
            is_text = _is_alone_with_text(row, model) or (may_be_listed and _is_word_below(row, model))
        rows = rest if is_text else rows
    return rows


def has_text_at_ends(grid: Cells, options: Options) -> bool:
    """Whether the first or the last of these unspaced rows is really a title or a listed word."""
    if grid.cols > _LONGEST_WORD:
        return False
    places = sorted({*range(grid.rows)[:_END_ROWS], *range(grid.rows)[-_END_ROWS:]})
    rows = [Row(at, grid.row(at), range(grid.cols)) for at in places]
    return len(
        without_text_at_ends(rows, Style("solid", rows.__getitem__), Sheet(Page("", "character")), options)
    ) < len(rows)


def spelled_by(rows: Sequence[Row], sheet: Sheet, options: Options) -> Evidence | None:
    """What rows spell before they are known to be a grid. None if they can make none."""
    rows = sorted(rows, key=lambda row: row.line)
    origin = min(row.starts[0] for row in rows)
    cols = max(row.starts[-1] for row in rows) + 1 - origin
    table: Table = []
    for row in rows:
        is_full = len(row.cells) == cols
        sheet.spend(1 if is_full else cols // 4)
        places = {} if is_full else dict(zip(row.starts, row.cells, strict=True))
        table.append(row.cells if is_full else [places.get(origin + at, "") for at in range(cols)])
    try:
        return Evidence(grid_from(table, rows, sheet), options._replace(board=False, wrap=False))
    except InputError:
        return None


def _phrases(row: Row) -> list[str]:
    """An unspaced row as the words that it would be, if it were a line of a list."""
    gaps = [0, *(after - before - 1 for before, after in pairwise(row.starts))]
    text = "".join(" " * gap + cell for gap, cell in zip(gaps, row.cells, strict=True))
    return [phrase.strip() for phrase in text.split("  ") if phrase.strip()]


def _without_words(rows: list[Row], sheet: Sheet, options: Options) -> list[Row]:
    """Cut the last lines off from the first one that the rest spell."""
    cols, last = max(len(row.cells) for row in rows[: len(rows) // 2 + 1]), rows[-1]
    if len(last.cells) > _LONGEST_WORD or options.board:
        return rows
    # A line as wide as the grid is a row, unless it looks like a word and the grid is square without it.
    is_spare = options.with_words and len(rows) > cols > 3 and vocabulary.is_pronounceable(last.text)
    if len(last.cells) == cols == len(rows[-2].cells) and not is_spare:
        return rows
    # A shape's list starts at the margin, after the last row that does not.
    margin = min(row.starts[0] for row in rows)
    indented = [at for at, row in enumerate(rows) if row.starts[0] > margin] if has_gaps(rows[:4]) else []
    kept = max(2, indented[-1] + 1 if indented else 0)
    cut = len(rows)
    for at in range(len(rows) - 1, max(kept, len(rows) - _LONGEST_WORD) - 1, -1):
        if _is_spelled(rows[at], rows[:at], sheet, options):
            cut = at
        elif not indented and len(rows[at].cells) == cols:
            break
    doubtful = rows[cut - 1]
    if (
        indented
        and kept < cut < len(rows)
        and len(doubtful.cells) < cols
        and vocabulary.is_pronounceable(doubtful.text)
    ):
        cause = "this could be a row of the shape or a word; put a blank line after the grid's last row"
        raise LineError(doubtful.line, cause)
    return rows[:cut]


def _is_spelled(row: Row, others: Sequence[Row], sheet: Sheet, options: Options) -> bool:
    phrases = _phrases(row)
    if (
        len(set(row.cells)) < 2
        or min(len(letters_in(each)) for each in phrases) < 3
        or len(row.cells) > _LONGEST_WORD
    ):
        return False
    # Where rows repeat, or are so many that they spell any row, one more proves nothing.
    is_as_wide = len(row.cells) == len(others[0].cells)
    if 2 * len({other.text for other in others[:50]}) < len(others[:50]):
        return False
    evidence = spelled_by(others, sheet, options)
    return evidence is not None and all(
        evidence.surprise(each) > 0 if is_as_wide else each in evidence for each in phrases
    )


def _case_of(rows: Sequence[Row]) -> str:
    """Cells such as `Qu` and `Th` are left out, since a grid in capitals has them too."""
    text = "".join(cell for row in rows[:20] for cell in row.cells[:100] if not cell[1:].islower())
    return vocabulary.case_of(text.replace("Qu", ""))


def _is_other_case(row: Row, body: Sequence[Row]) -> bool:
    case = _case_of(body)
    return case != "mixed" and _case_of([row]) not in (case, "")


def _fits(row: Row, body: Sequence[Row], style: Style) -> bool:
    """Whether a line has as many cells as the rows and, if they are unspaced, no gaps."""
    is_as_wide = len(row.cells) == usual([len(other.cells) for other in body])
    return is_as_wide and (style.is_separated or not has_gaps([row, *body]))


def _is_alone_with_text(row: Row, body: Sequence[Row]) -> bool:
    return bool(row.before or row.after) and not any(other.before or other.after for other in body)


def _is_title(rows: Sequence[Row], body: Sequence[Row]) -> bool:
    """Whether an unspaced first line that fits the rows is a title.

    Another case does not show that, since a phone makes a capital of a board's first letter. It takes two of
    these signs as well: capitals that a phone would not add, a known word, and lines that make no square.
    """
    row, text = rows[0], rows[0].text.lstrip("#")
    if _is_alone_with_text(row, body) and not "".join(row.before).endswith((":", "=")):
        return _is_other_case(row, body) or vocabulary.is_pronounceable(text)  # one word of `My board`
    if not _is_other_case(row, body) or not vocabulary.is_pronounceable(text) or len(body) < 3:
        return False
    has_capitals = text.isupper() if _case_of(body) == "lower" else text.istitle()
    is_oblong = len(rows) != len(row.cells)
    if has_capitals == is_oblong:
        return has_capitals
    return vocabulary.topic_of(text) == "grid" or (
        len(text) >= _SHORTEST_TITLE and vocabulary.is_english(text)
    )


def _is_word_below(row: Row, body: Sequence[Row]) -> bool:
    """Whether an unspaced last line that fits the rows starts a list, as `otter` does under capitals."""
    is_unlike = _is_other_case(row, body) and not (row.text.istitle() and _case_of(body) == "lower")
    return is_unlike and vocabulary.is_pronounceable(row.text)


def _is_text(row: Row, body: Sequence[Row], style: Style) -> bool:
    """Whether a line at the top or the bottom that does not fit the rows is a title or a word."""
    cols, is_other_case = usual([len(other.cells) for other in body]), _is_other_case(row, body)
    if len(row.cells) > _LONGEST_WORD or (len(row.cells) == cols and not is_other_case and len(body) < 3):
        return False
    if len(row.cells) != cols and _is_alone_with_text(row, body):
        return True
    text = " ".join(_phrases(row)) if style.kind == "gapped" else row.text
    is_wordy = (
        vocabulary.is_pronounceable(text)
        or vocabulary.topic_of(text) == "grid"
        or vocabulary.topic_of(text) == "list"
    )
    if has_gaps(body):
        return is_other_case and is_wordy
    if has_gaps([row, body[0]]) and len(row.cells) > 3 and len(body) > 2:
        return is_wordy and (len(row.cells) != cols or " " in text or is_other_case)
    if abs(len(row.cells) - cols) > 2:
        return is_wordy or is_other_case or not text.isalpha() or len(row.cells) == 1
    may_be_word = len(body) > 1 and len(row.cells) != cols
    return (is_other_case and is_wordy) or (may_be_word and vocabulary.is_english(text))
