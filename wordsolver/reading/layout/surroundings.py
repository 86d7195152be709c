"""What the lines round a grid say of it: its size, its title, and that rows may have been left out."""

from collections.abc import Collection

from wordsolver.errors import InputError, Remedy
from wordsolver.model.grid import cells_of, grid_of
from wordsolver.reading.layout import splitters, vocabulary
from wordsolver.reading.layout.boxes import distance, height_of, middle_value
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.sheet import Sheet, is_blank, is_rule, letters_in

_LONGEST_TITLE = 80
_SHEET_NAMES = ("Sheet", "Feuil", "Hoja", "Tabelle", "Blad", "Foglio", "Planilha")
_NEARBY = 3  # lines
_LARGER, _CLEAR = 1.4, 0.85  # in a picture, a title is so many times as high as the list, and so legible


def stated_size(found: Candidate) -> tuple[int, list[int]]:
    """The nearest line above the grid, and the numbers on it if it holds nothing else."""
    lines = found.sheet.lines
    index = next((at for at in range(found.first - 1, -1, -1) if not is_blank(lines[at])), -1)
    return index, vocabulary.numbers_in(lines[index]) if index >= 0 else []


def headings_over(found: Candidate, page_before: Sheet | None = None) -> list[str]:
    """The lines that may say what the grid is: the one above it, or the name of its sheet.

    In print, they are the first phrases of its page, and of a page before it that only starts a section.
    """
    sheet = found.sheet
    if sheet.page.is_printed:
        is_divider = page_before and not page_before.page.grids and len(page_before.lines) <= 2 * _NEARBY
        return [*sheet.lines[: 2 * _NEARBY], *(page_before.lines if page_before and is_divider else ())]
    lines = sheet.lines[max(found.first - 4, 0) : max(found.first, 0)]
    above = [line for line in lines if not (is_blank(line) or is_rule(line))] or [sheet.page.title or ""]
    return [line for line in above[-1:] if not line.startswith("Title:")]


def take_stated_size(draft: Draft) -> None:
    _, numbers = stated_size(draft.found)
    rows, cols = draft.grid.shape
    if len(numbers) == 2 and rows == 1 and numbers[0] * numbers[1] == cols:
        draft.grid = grid_of(cells_of(draft.grid).reshaped(*numbers))


def check_surroundings(draft: Draft) -> None:
    """Refuse a grid if the lines round it show that it may be incomplete."""
    found, shape = draft.found, draft.grid.shape
    index, numbers = stated_size(found)
    # Numbers that are further off are something else, such as a size and a count of words.
    errors = sorted(abs(a - b) for a, b in zip(sorted(numbers), sorted(shape), strict=False))
    if len(numbers) == 2 and errors in ([0, 1], [0, 2]) and len(draft.words) not in numbers:
        raise found.sheet.error(
            index,
            f"the size is given as {numbers[0]} by {numbers[1]}, but the grid has {shape[0]} rows and "
            f"{shape[1]} columns; mend one or the other",
        )
    if found.kind not in ("given", "line") and len(found.rows) > 2 and draft.options.layout is None:
        _refuse_stray_rows(draft)


def _refuse_stray_rows(draft: Draft) -> None:
    """A line nearby with a row's number of letters, which makes no word, shows that rows were left out."""
    found, lines = draft.found, draft.found.sheet.lines
    model = lines[found.rows[0].line].strip()
    text = {index for each in draft.paragraphs if each.sheet is found.sheet for index in each.indices}
    below = range(found.last + 1, found.last + _NEARBY + 1)
    if not found.is_separated:
        below = range(below.start, next((index for index in below if index not in text), below.stop))
        is_alike = len(below) == 1 and vocabulary.case_of(lines[below.start]) == vocabulary.case_of(model)
        if is_alike and not draft.options.with_words and lines[below.start].isalpha():
            cause = "this line touches the grid and is no row; put a blank line before it"
            raise found.sheet.error(below.start, cause)
    for index in text.intersection([*range(found.first - _NEARBY, found.first), *below]):
        line = lines[index].strip()
        letters = letters_in(line[:10_000]).lstrip("0123456789")
        is_row = (
            letters.isalpha()
            and len(letters) == draft.grid.shape[1]
            and vocabulary.case_of(line) == vocabulary.case_of(model)
        )
        is_row = is_row and not vocabulary.is_pronounceable(letters) and letters not in draft.evidence
        if is_row and not draft.evidence.total(splitters.listed(line)):
            raise _stray_row(found, index)


def _stray_row(found: Candidate, index: int) -> InputError:
    sheet, lines = found.sheet, found.sheet.lines
    between = range(index + 1, found.first) if index < found.first else range(found.last + 1, index)
    if text := [at for at in between if not is_blank(lines[at])]:
        if "|" in lines[text[0]]:
            return sheet.error(text[0], "this row has a |; if that is the letter I, type it so")
        return sheet.error(max(index, found.first), "the grid has text or a broken row between its rows")
    if between and index < found.first:
        as_title, as_row = Remedy("layout", "titled", "for a title"), Remedy("layout", "rows", "for a row")
        return sheet.error(index, "this could be a title or the first row", as_title, as_row)
    return sheet.error(index, "this row is not separated like the others; write it as they are written")


def title_of(draft: Draft, *unused: Collection[int]) -> tuple[int, str | None]:
    """The top line of the nearest unused text above the grid, and its index; or else the page's title."""
    found = draft.found
    if found.sheet.page.is_printed:
        return _printed_title(draft, {index for indices in unused for index in indices})
    lines, named = found.sheet.lines, found.sheet.page.title
    best: tuple[int, str | None] = (-1, None)
    for index in range(found.first - 1, max(found.first - 60, -1), -1):
        line = lines[index]
        if line[:6].lower() == "title:":
            return index, line[6:].strip(" \t,;") or None
        if any(index in indices for indices in unused) and (title := _as_title(line)):
            best = index, title
        elif best[1]:
            break
    is_default = named and found.kind != "given" and named.rstrip("0123456789 ") in _SHEET_NAMES
    return best if best[1] or is_default else (-1, named)


def _printed_title(draft: Draft, unused: set[int]) -> tuple[int, str | None]:
    """The largest phrase above the grid, or the nearest of the largest.

    The grid's place in a picture is not known here, so there it is a legible phrase larger than the list.
    """
    sheet, box = draft.found.sheet, draft.found.box
    boxes = {at: sheet.token_at(at).box for at in unused if _as_title(sheet.lines[at])}
    if sheet.is_picture:
        listed = [line.number for each in draft.listings for line in each.lines if line.entries]
        least = _LARGER * middle_value((height_of(sheet.token_at(at).box) for at in listed), 0)
        boxes = {
            at: each
            for at, each in boxes.items()
            if height_of(each) > least and sheet.token_at(at).confidence > _CLEAR and len(sheet.lines[at]) > 3
        }
    else:
        boxes = {at: each for at, each in boxes.items() if each.top + each.bottom < 2 * box.top}
    if len(sheet.page.grids) > 1:
        boxes = {at: each for at, each in boxes.items() if distance(each, box) < _NEARBY * height_of(each)}
    best = max(
        boxes, key=lambda at: (round(height_of(boxes[at])), boxes[at].top, len(sheet.lines[at])), default=-1
    )
    return best, _as_title(sheet.lines[best]) if boxes else None


def _as_title(line: str) -> str | None:
    text = " ".join(line.strip(' \t,;"#*=-_').split())
    is_heading = (
        vocabulary.topic_of(text) == "list" or vocabulary.topic_of(text) == "key" or text.endswith((":", "."))
    )
    is_label = "__" in text or vocabulary.numbers_in(text.lower().removeprefix("page ").rpartition(":")[2])
    is_code = any(mark in text for mark in "\\{}[]=|<>$")
    is_name = any(map(str.isalpha, text)) and len(text) <= _LONGEST_TITLE and text.count(",") < 3
    return text if is_name and not (is_heading or is_label or is_code) else None
