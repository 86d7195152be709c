"""Puts a file's grids and text together as puzzles: which list is whose, and which grids are answers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.feedback import Note, collecting, note
from wordsolver.model.grid import cells_of, grid_of
from wordsolver.model.puzzle import Doubt, Puzzle
from wordsolver.reading.layout import keys, shapes, wording
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.grids import Candidate, find_grids
from wordsolver.reading.layout.lists import read_list
from wordsolver.reading.layout.paragraphs import Paragraph, exact_paragraphs, paragraphs_of
from wordsolver.reading.layout.sheet import Sheet, is_blank, is_rule
from wordsolver.reading.page import Options, Page

if TYPE_CHECKING:
    from wordsolver.model.placement import Placement

_GRIDS_ASKED = 30  # in a larger book, a list is next to its grid
_LARGEST_BOARD = 49  # cells
_LONGEST_TITLE = 80
_NEARBY = 3  # lines


class Draft:
    """A puzzle that is being put together."""

    def __init__(self, found: Candidate, options: Options) -> None:
        self.found, self.options = found, options
        self.grid = found.grid
        self.title: str | None = None
        self.words: list[str] = []
        self.notes: list[Note] = []
        self.paragraphs: list[Paragraph] = []
        self._evidence: Evidence | None = None

    @property
    def evidence(self) -> Evidence:
        if self._evidence is None or self._evidence.grid is not self.grid:
            self._evidence = Evidence(self.grid, self.options)
        return self._evidence

    @property
    def placement(self) -> "Placement | None":
        placements = self.found.sheet.page.placements
        return placements[self.found.column] if self.found.column < len(placements) else None

    def evidence_for(self, paragraphs: Sequence[Paragraph]) -> Evidence:
        """A small grid may be a game's board, whose words lie along paths. The words show whether it is."""
        rows, cols = self.grid.shape
        if self.options.board or rows * cols > _LARGEST_BOARD:
            return self.evidence
        phrases = set().union(*(paragraph.phrases() for paragraph in paragraphs))
        if (total := self.evidence.total(phrases)) > 1.5:
            return self.evidence
        on_paths = Evidence(self.grid, self.options._replace(board=True))
        return on_paths if on_paths.total(phrases) > total + 1 else self.evidence

    def remark(self, text: str, index: int | None = None) -> None:
        with collecting() as notes:
            self.found.sheet.remark(self.found.first if index is None else index, text)
        self.notes += notes

    def take_shape_from(self, paragraphs: Sequence[Paragraph]) -> None:
        """Let the words choose among the shapes that the grid may have had."""
        is_given = self.found.kind == "given" and min(self.grid.shape) > 1
        if not is_given and (best := shapes.best_shape(self.grid, paragraphs, self.options)):
            self.grid = best[0]
            self.remark(best[1])

    def puzzle(self) -> Puzzle:
        grids = self.found.sheet.page.grids
        tokens = grids[self.found.column] if self.found.column < len(grids) else ()
        doubts = [
            Doubt(row, col, cell.text, cell.others)
            for row, cells in enumerate(tokens)
            for col, cell in enumerate(cells)
            if cell.others
        ]
        return Puzzle(self.grid, (), self.title, tuple(self.notes), tuple(doubts))


def read_book(pages: Iterable[Page], name: str, options: Options, *, with_words: bool) -> list[Draft]:
    """The puzzles on a file's pages. Unless `with_words`, whatever is no grid is skipped."""
    sheets = [sheet for sheet in map(Sheet, pages) if not sheet.is_empty()]
    try:
        grids = find_grids(sheets, options)
    except LimitError as error:
        raise LimitError(str(error) if str(error).startswith(name) else f"{name}: {error}") from None
    if not grids:
        raise _no_grid(name, sheets)
    drafts, owners = _drafts(grids, options)
    headings: dict[Sheet, list[int]] = {sheet: [] for sheet in sheets}
    _share_out(_in_order(sheets, grids, headings), owners, drafts)
    skipped: dict[Sheet, set[int]] = {sheet: set() for sheet in sheets}
    for draft in drafts:
        for paragraph, index in _read_text(draft, with_words):
            skipped[paragraph.sheet].add(index)
        _check_surroundings(draft, with_words)
    for draft in drafts:
        sheet = draft.found.sheet
        draft.title = _title(draft, skipped[sheet].union(headings[sheet]))
    for sheet, indices in skipped.items():
        note_skipped(sheet, indices)
    return drafts


def note_skipped(sheet: Sheet, indices: Iterable[int]) -> None:
    sheet.note_skipped(index for index in indices if _is_worth_telling(sheet.lines[index]))


def text_of(sheets: Sequence[Sheet], grids: Sequence[Candidate] = ()) -> list[Paragraph]:
    """The paragraphs of a file that is meant as a list."""
    items = _in_order(sheets, grids, {sheet: [] for sheet in sheets})
    return [item for item in items if isinstance(item, Paragraph)]


def _drafts(grids: Sequence[Candidate], options: Options) -> tuple[list[Draft], dict[Candidate, Draft]]:
    """A draft for each puzzle, and for each grid the puzzle that it shows."""
    drafts: list[Draft] = []
    owners = {}
    for found in grids:
        if draft := next((each for each in drafts[::-1][:_GRIDS_ASKED] if _absorbs(each, found)), None):
            owners[found] = draft
            continue
        if found.fault:
            raise found.sheet.error(found.fault.index, str(found.fault))
        draft = owners[found] = Draft(found, options)
        drafts.append(draft)
        for index, text in found.remarks:
            draft.remark(text, index)
        if options.board and (square := shapes.as_square(draft.grid)):
            draft.grid = square
            draft.remark(f"read the cells as {square.shape[0]} rows of {square.shape[0]}")
    return drafts, owners


def _absorbs(draft: Draft, found: Candidate) -> bool:
    """Take in a later grid, if it is this puzzle again, or its answers, or its bonuses."""
    if not found.fault and (tiles := keys.with_bonus_grid(draft.grid, found.table)):
        draft.grid = tiles
    elif keys.is_headed_as_key(found) or (not found.fault and keys.is_key(found.grid, draft.grid)):
        place = found.sheet.place_of(found.first)
        note(f"{place}: skipped a grid that repeats a puzzle or shows its answers", "skipped")
    elif not found.fault and keys.is_key(draft.grid, found.grid):
        draft.remark("skipped a grid that shows the answers")
        draft.found, draft.grid = found, found.grid
    else:
        return False
    return True


def _in_order(
    sheets: Sequence[Sheet], grids: Sequence[Candidate], headings: dict[Sheet, list[int]]
) -> Iterator[Candidate | Paragraph]:
    own: dict[Sheet, list[Candidate]] = {sheet: [] for sheet in sheets}
    for grid in grids:
        own[grid.sheet].append(grid)
    for sheet in sheets:
        start = 0
        for grid in own[sheet]:
            above = ((index, sheet.lines[index]) for index in range(start, grid.first))
            yield from paragraphs_of(sheet, above, headings[sheet])
            yield grid
            if grid.last >= start:
                yield from paragraphs_of(sheet, _beside(grid), headings[sheet])
            start = max(start, grid.last + 1)
        yield from exact_paragraphs(sheet)
        yield from paragraphs_of(sheet, enumerate(sheet.lines[start:], start), headings[sheet])


def _beside(grid: Candidate) -> Iterator[tuple[int, str]]:
    """The text on a grid's own lines, but for labels and code that every line has."""
    gap = "\t" if grid.kind == "fields" else " "
    for side in ([row.before for row in grid.rows], [row.after for row in grid.rows]):
        texts = [gap.join(tokens) for tokens in side]
        if any(texts) and len({"".join(filter(str.isalpha, text)) for text in texts}) > 1:
            for row, text in zip(grid.rows, texts, strict=True):
                line = grid.sheet.lines[row.line]
                # Where the line has the text, its own gaps show which words belong together.
                start = line.rfind(text.split(gap)[0], 0, len(line) - len(text) + len(text.split(gap)[0]))
                is_there = text and grid.kind != "fields" and line[start:].split() == text.split()
                yield from [(row.line, line[start:] if is_there else text)] if text else []


def _share_out(
    items: Iterable[Candidate | Paragraph], owners: dict[Candidate, Draft], drafts: list[Draft]
) -> None:
    """Give each paragraph to the puzzle whose grid spells it, or else to the one that it stands by."""
    above: Draft | None = None
    between: list[Paragraph] = []
    lists_lead = False
    for item in [*items, None]:
        if isinstance(item, Paragraph):
            between.append(item)
            continue
        below = owners[item] if item else None
        near = [draft for draft in ((below, above) if lists_lead else (above, below)) if draft]
        for paragraph in between:
            paragraph.is_below_grid = paragraph is between[0] and _adjoins(paragraph, above)
            paragraph.is_above_grid = paragraph is between[-1] and _adjoins(paragraph, below)
            spelled = _best_owner(paragraph, near, drafts)
            lists_lead |= bool(spelled and not above and len(paragraph.lines) > 1)
            is_title = paragraph.is_above_grid and not paragraph.is_below_grid and len(paragraph.lines) == 1
            owner = spelled or _on_same_page(paragraph, near) or (below if is_title and below else near[0])
            owner.paragraphs.append(paragraph)
            near.sort(key=lambda draft: draft is not owner)
        above, between = below, []


def _adjoins(paragraph: Paragraph, draft: Draft | None) -> bool:
    """The next sheet or page adjoins a grid, and the rest of a program's text does not."""
    return draft is not None and (
        draft.found.sheet is paragraph.sheet or paragraph.sheet.page.unit != "character"
    )


def _on_same_page(paragraph: Paragraph, near: list[Draft]) -> Draft | None:
    same = [draft for draft in near if draft.found.sheet is paragraph.sheet]
    return same[0] if len(same) == 1 else None


def _best_owner(paragraph: Paragraph, near: list[Draft], drafts: list[Draft]) -> Draft | None:
    """The first of the puzzles that spell about the most of the paragraph, if any spells much of it."""
    if len(drafts) == 1:
        return None
    if paragraph.exact and (owner := _on_same_page(paragraph, near)):
        return owner
    phrases = paragraph.phrases()
    for choice in (near, drafts[:_GRIDS_ASKED]):
        totals = [draft.evidence.total(phrases) for draft in choice]
        if max(totals) >= max(len(paragraph.line_phrases) / 2, 0.9):
            return next(
                draft for draft, total in zip(choice, totals, strict=True) if total > 0.6 * max(totals)
            )
    return None


def _read_text(draft: Draft, with_words: bool) -> list[tuple[Paragraph, int]]:
    """Find the puzzle's words. Returns the lines that are left over."""
    _take_stated_size(draft)
    if not with_words or not draft.paragraphs:
        return [(each, index) for each in draft.paragraphs for index in each.indices if index >= 0]
    draft.take_shape_from(draft.paragraphs)
    evidence = draft.evidence_for(draft.paragraphs)
    draft.words, skipped = read_list(draft.paragraphs, evidence, draft.options.layout, is_alone=False)
    return skipped


def _stated_size(found: Candidate) -> tuple[int, list[int]]:
    """The nearest line above the grid, and the numbers on it if it holds nothing else."""
    lines = found.sheet.lines
    index = next((at for at in range(found.first - 1, -1, -1) if not is_blank(lines[at])), -1)
    return index, wording.numbers_in(lines[index]) if index >= 0 else []


def _take_stated_size(draft: Draft) -> None:
    _, numbers = _stated_size(draft.found)
    rows, cols = draft.grid.shape
    if len(numbers) == 2 and rows == 1 and numbers[0] * numbers[1] == cols:
        draft.grid = grid_of(cells_of(draft.grid).reshaped(*numbers))


def _check_surroundings(draft: Draft, with_words: bool) -> None:
    """Refuse a grid if the lines round it show that it may be incomplete."""
    found, shape = draft.found, draft.grid.shape
    index, numbers = _stated_size(found)
    # Numbers that are further off are something else, such as a size and a count of words.
    errors = sorted(abs(a - b) for a, b in zip(sorted(numbers), sorted(shape), strict=False))
    if len(numbers) == 2 and errors in ([0, 1], [0, 2]) and len(draft.words) not in numbers:
        raise found.sheet.error(
            index,
            f"the size is given as {numbers[0]} by {numbers[1]}, but the grid has {shape[0]} rows and "
            f"{shape[1]} columns; mend one or the other",
        )
    if found.kind not in ("given", "line") and len(found.rows) > 2 and draft.options.layout is None:
        _refuse_stray_rows(draft, with_words)


def _refuse_stray_rows(draft: Draft, with_words: bool) -> None:
    """A line nearby with a row's number of letters, which makes no word, shows that rows were left out."""
    found, lines = draft.found, draft.found.sheet.lines
    model = lines[found.rows[0].line].strip()
    text = {index for each in draft.paragraphs if each.sheet is found.sheet for index in each.indices}
    below = range(found.last + 1, found.last + _NEARBY + 1)
    if not found.is_separated:
        below = range(below.start, next((index for index in below if index not in text), below.stop))
        is_alike = len(below) == 1 and wording.case_of(lines[below.start]) == wording.case_of(model)
        if is_alike and not with_words and lines[below.start].isalpha():
            cause = "this line touches the grid and is no row; put a blank line before it"
            raise found.sheet.error(below.start, cause)
    for index in text.intersection([*range(found.first - _NEARBY, found.first), *below]):
        line = lines[index].strip()
        letters = "".join(filter(str.isalpha, line[:10_000]))
        is_row = len(letters) == draft.grid.shape[1] and wording.case_of(line) == wording.case_of(model)
        if is_row and not wording.is_pronounceable(letters) and letters not in draft.evidence:
            raise _stray_row(found, index)


def _stray_row(found: Candidate, index: int) -> InputError:
    sheet, lines = found.sheet, found.sheet.lines
    between = range(index + 1, found.first) if index < found.first else range(found.last + 1, index)
    if text := [at for at in between if not is_blank(lines[at])]:
        if "|" in lines[text[0]]:
            return sheet.error(text[0], "this row has a |; if that is the letter I, type it so")
        return sheet.error(max(index, found.first), "the grid has text or a broken row between its rows")
    if between and index < found.first:
        cause = "this could be a title or the first row; use --layout titled or --layout rows to say which"
        return sheet.error(index, cause)
    return sheet.error(index, "this row is not separated like the others; write it as they are written")


def _title(draft: Draft, unused: set[int]) -> str | None:
    found = draft.found
    lines, page = found.sheet.lines, found.sheet.page
    if found.kind == "given" and page.title:
        return page.title
    title = None
    for index in range(found.first - 1, max(found.first - 40, -1), -1):
        line = lines[index]
        if line.startswith("Title:"):
            return line.removeprefix("Title:").strip() or None
        if index in unused:
            title = _as_title(line) or title
        elif title and not (is_blank(line) or is_rule(line)):
            break
    is_default = page.title and page.title.rstrip("0123456789 ") in ("Sheet", "Feuil", "Hoja", "Tabelle")
    return title or (None if is_default else page.title)


def _as_title(line: str) -> str | None:
    text = " ".join(line.strip(' \t,;"#*=-_').split())
    is_heading = wording.names_list(text) or wording.names_key(text) or text.endswith((":", "."))
    is_name = any(map(str.isalpha, text)) and "__" not in text and not wording.numbers_in(text)
    return text if is_name and not is_heading and len(text) <= _LONGEST_TITLE else None


def _is_worth_telling(line: str) -> bool:
    """Counts, rulers, lone marks and plain headings say nothing that the user could miss."""
    is_heading = wording.names_list(line) or line.startswith("Title:")
    return any(map(str.isalpha, line[:1000])) and not is_heading and not wording.numbers_in(line)


def _no_grid(name: str, sheets: Sequence[Sheet]) -> InputError:
    filled = [
        (sheet, at) for sheet in sheets for at, line in enumerate(sheet.lines[:200]) if not is_blank(line)
    ]
    lines = [sheet.lines[at].strip() for sheet, at in filled]
    is_list = sum(
        line.count(" ") < 2 + 2 * line.count(",") and wording.is_pronounceable(line[:50].partition(",")[0])
        for line in lines
    )
    if 2 * is_list > len(lines) or any(sheet.page.entries for sheet in sheets):
        return InputError(f"{name} holds no grid, and looks like a list of words; give the grid's file first")
    if not filled:
        return InputError(f"{name} holds no grid")
    sheet, index = filled[0]
    if all(line.isalnum() for line in lines):
        return sheet.error(index, "found no grid, as the lines differ in length; make the rows equally long")
    return sheet.error(index, f"found no grid, and {quoted(lines[0])} is not a row of letters")
