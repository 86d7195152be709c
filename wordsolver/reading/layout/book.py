"""A file's pages as puzzles."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.feedback import note
from wordsolver.reading.layout import vocabulary
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.grids import find_grids
from wordsolver.reading.layout.lists import read_list, unread
from wordsolver.reading.layout.owners import in_order, share_out
from wordsolver.reading.layout.paragraphs import Paragraph
from wordsolver.reading.layout.sheet import Sheet, is_blank, sheets_of
from wordsolver.reading.layout.surroundings import check_surroundings, take_stated_size, title_of
from wordsolver.reading.page import Options, Page

_KEY_REACH = 12  # puzzles
_STEPS_IN_PUZZLE = 500


def read_book(pages: Iterable[Page], name: str, options: Options) -> list[Draft]:
    """The puzzles on a file's pages. Unless their words are wanted too, whatever is no grid is skipped."""
    try:
        sheets = sheets_of(pages)
        grids = find_grids(sheets, options)
    except LimitError as error:
        raise LimitError(str(error) if str(error).startswith(name) else f"{name}: {error}") from None
    if not grids:
        raise _no_grid(name, sheets)
    drafts, owners = _drafts(grids, options)
    headings: dict[Sheet, set[int]] = {sheet: set() for sheet in sheets}
    share_out(in_order(sheets, grids, headings), owners, drafts)
    skipped: dict[Sheet, set[int]] = {sheet: set() for sheet in sheets}
    bands = _side_by_side(drafts)
    for draft in drafts:
        for sheet, index in _read_text(draft):
            skipped[sheet].add(index)
        check_surroundings(draft)
    for band in bands:
        for draft in band:
            theirs = {word for word in draft.words if any(word in other.evidence for other in band)}
            draft.words = [word for word in draft.words if word not in theirs or word in draft.evidence]
    for draft in drafts:
        sheet = draft.found.sheet
        index, draft.title = title_of(draft, skipped[sheet], headings[sheet])
        if options.with_words and not (draft.title or "").islower():
            skipped[sheet].discard(index)
    for sheet, indices in skipped.items():
        note_skipped(sheet, indices)
    return drafts


def note_skipped(sheet: Sheet, indices: Iterable[int]) -> None:
    sheet.note_skipped(index for index in indices if _is_worth_telling(sheet.lines[index]))


def _drafts(grids: Sequence[Candidate], options: Options) -> tuple[list[Draft], dict[Candidate, Draft]]:
    """A draft for each puzzle, and for each grid the puzzle that it shows."""
    drafts: list[Draft] = []
    owners, answered = {}, 0
    for found in grids:
        # A key is near its puzzle, or among keys that follow the book in order.
        earlier = [*drafts[: -_KEY_REACH - 1 : -1], *drafts[answered : answered + 2]]
        found.sheet.spend(_STEPS_IN_PUZZLE)
        if draft := next((each for each in earlier if _absorbs(each, found, each is earlier[0])), None):
            owners[found] = draft
            answered = drafts.index(draft)
            continue
        if found.fault:
            raise found.sheet.error(found.fault.index, str(found.fault))
        draft = owners[found] = Draft(found, options)
        drafts.append(draft)
        for index, text in found.remarks:
            draft.remark(text, index)
        if options.board:
            draft.take_square_shape()
    return drafts, owners


def _side_by_side(drafts: Sequence[Draft]) -> list[list[Draft]]:
    """Puzzles on the same lines. They share their text, from which each takes its own words."""
    groups = groupby(drafts, lambda draft: (draft.found.sheet, draft.found.first))
    bands = [band for (_, first), group in groups if len(band := list(group)) > 1 and first >= 0]
    for band in bands:
        shared = [paragraph for draft in band for paragraph in draft.paragraphs]
        for draft in band:
            draft.paragraphs = shared
    return bands


def _absorbs(draft: Draft, found: Candidate, is_last: bool) -> bool:
    """Take in a later grid, if it is this puzzle again, or its answers, or its bonuses."""
    from wordsolver.reading.layout import keys

    if is_last and not found.fault and (tiles := keys.with_bonus_grid(draft.grid, found.grid)):
        draft.grid = tiles
    elif (is_last and keys.is_headed_as_key(found)) or (
        not found.fault and keys.is_key(found.grid, draft.grid)
    ):
        place = found.sheet.place_of(found.first)
        note(f"{place}: skipped a grid that repeats a puzzle or shows its answers", "skipped")
    elif not found.fault and keys.is_key(draft.grid, found.grid):
        draft.remark("skipped a grid that shows the answers")
        draft.found, draft.grid = found, found.grid
    else:
        return False
    return True


def _read_text(draft: Draft) -> list[tuple[Paragraph, int]]:
    """Find the puzzle's words. Returns the lines that are left over."""
    take_stated_size(draft)
    if not draft.options.with_words or not draft.paragraphs:
        return [line[:2] for line in unread(draft.paragraphs)]
    draft.take_shape_from(draft.paragraphs)
    evidence = draft.evidence_for(draft.paragraphs)
    draft.words, lines, _ = read_list(draft.paragraphs, evidence, draft.options.layout, is_alone=False)
    return [line[:2] for line in lines if not line.entries]


def _is_worth_telling(line: str) -> bool:
    """Counts, rulers, lone marks and plain headings say nothing that the user could miss."""
    is_heading = vocabulary.topic_of(line) == "list"
    return any(map(str.isalpha, line[:1000])) and not is_heading and not vocabulary.numbers_in(line)


def _no_grid(name: str, sheets: Sequence[Sheet]) -> InputError:
    filled = [
        (sheet, at) for sheet in sheets for at, line in enumerate(sheet.lines[:200]) if not is_blank(line)
    ]
    lines = [sheet.lines[at].strip() for sheet, at in filled]
    is_list = sum(
        line.count(" ") < 2 + 2 * line.count(",") and vocabulary.is_pronounceable(line[:50].partition(",")[0])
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
