"""A file's pages as puzzles."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import prod
from operator import itemgetter
from typing import NamedTuple

from wordsolver.errors import DamageError, InputError, LimitError, NoPuzzleError, quoted
from wordsolver.feedback import note
from wordsolver.reading.layout import keys, splitters, vocabulary
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.grids import find_grids
from wordsolver.reading.layout.lists import Listing, read_list, unread
from wordsolver.reading.layout.owners import in_order, share_out
from wordsolver.reading.layout.sheet import Sheet, is_blank, sheets_of
from wordsolver.reading.layout.surroundings import (
    check_surroundings,
    headings_over,
    take_stated_size,
    title_of,
)
from wordsolver.reading.page import Options, Page

_KEY_REACH = 12  # puzzles. A key that is further from its puzzle is among keys that follow the book in order
_STEPS_IN_PUZZLE = 500


class Book(NamedTuple):
    drafts: list[Draft]
    lost: list[InputError]  # why each other puzzle could not be read


def read_book(pages: Iterable[Page], name: str, options: Options) -> Book:
    """The puzzles on a file's pages. If none can be read, the cause is raised."""
    try:
        sheets = sheets_of(pages)
        grids = find_grids(sheets, options)
    except LimitError as error:
        raise LimitError(str(error) if str(error).startswith(name) else f"{name}: {error}") from None
    if not grids:
        raise _no_puzzle(name, sheets)
    drafts, owners = _drafts(grids, sheets, name, options)
    _raise_if_all_fail(drafts)
    _read_texts(sheets, grids, owners, drafts)
    _raise_if_all_fail(drafts)
    _note_empty_pages(sheets, drafts)
    place = {sheet: at for at, sheet in enumerate(sheets)}
    damaged = [
        (place[each], each.page.failure) for each in sheets if isinstance(each.page.failure, DamageError)
    ]
    book = Book([], [])
    for _, each in sorted(
        [*damaged, *((place[each.found.sheet], each.fault or each) for each in drafts)], key=itemgetter(0)
    ):
        if isinstance(each, Draft):
            each.number = len(book.drafts) + len(book.lost) + 1
            book.drafts.append(each)
        else:
            book.lost.append(each)
    return book


def _read_texts(
    sheets: Sequence[Sheet], grids: Sequence[Candidate], owners: dict[Candidate, Draft], drafts: list[Draft]
) -> None:
    """Give each puzzle its words and its title, and tell of the text that is left over."""
    headings: dict[Sheet, set[int]] = {sheet: set() for sheet in sheets}
    skipped: dict[Sheet, set[int]] = {sheet: set() for sheet in sheets}
    share_out(in_order(sheets, grids, headings), owners, drafts)
    bands = _side_by_side(drafts)
    for draft in (each for each in drafts if not each.fault):
        draft.add(listing := _read_text(draft))
        try:
            check_surroundings(draft)
        except InputError as error:
            draft.fault = error
        for line in listing.lines if not draft.fault else ():
            skipped[line.sheet].update([] if line.entries or not line.text else [line.number])
    for band in bands:
        for draft in band:
            theirs = {word for word in draft.words if any(word in other.evidence for other in band)}
            draft.words = [word for word in draft.words if word not in theirs or word in draft.evidence]
    for draft in drafts:
        sheet = draft.found.sheet
        index, draft.title = title_of(draft, skipped[sheet], headings[sheet])
        if draft.options.with_words and not (draft.title or "").islower():
            skipped[sheet].discard(index)
    for sheet, indices in skipped.items():
        note_skipped(sheet, indices)


def _note_empty_pages(sheets: Sequence[Sheet], drafts: Sequence[Draft]) -> None:
    """Tell of a page that gave nothing, where a puzzle may have been. The whole book is then unsure."""
    # In a book that is set as text, a picture with no grid is a cover or an illustration.
    harmless = () if any(draft.found.sheet.is_picture for draft in drafts) else (NoPuzzleError,)
    failures = (sheet.page.failure for sheet in sheets if sheet.page.failure)
    causes = [str(error) for error in failures if not isinstance(error, (DamageError, *harmless))]
    used = {paragraph.sheet for draft in drafts for paragraph in draft.paragraphs}
    gridless = [
        sheet
        for at, sheet in enumerate(sheets)
        if not _has_puzzle(sheet.page)
        and any(_has_puzzle(each.page) for each in sheets[max(at - 1, 0) : at + 2])
    ]
    for sheet in gridless:
        entries = (entry for line in sheet.lines for entry in splitters.unmarked(line[:100]))
        if sheet not in used and not sheet.is_picture and sum(map(vocabulary.is_one_word, entries)) > 3:
            causes.append(f"{sheet.page.place} lists words that no grid next to it spells")
    blank = [sheet for sheet in gridless if sheet.page.is_blank]
    if len(blank) < 3 or 2 * len(blank) < len(drafts):  # otherwise the backs of the pages are left blank
        causes += [f"{sheet.page.place} shows nothing, and may be damaged" for sheet in blank]
    if causes:
        more = f", and on {len(causes) - 1} more" * (len(causes) > 1)
        note(f"{causes[0]}. A puzzle may be missing on that page{more}", "unsure")


def _has_puzzle(page: Page) -> bool:
    return bool(page.grids) or page.is_one_puzzle


def note_skipped(sheet: Sheet, indices: Iterable[int]) -> None:
    """A picture is full of text that is plainly no list, and of specks, so its skipped text gets no note."""
    if not sheet.is_picture:
        sheet.note_skipped(index for index in indices if _is_worth_telling(sheet.lines[index]))


def _raise_if_all_fail(drafts: Sequence[Draft]) -> None:
    """A broken grid is the file's fault, unless a whole one of a fair size shows the file to be a book."""
    largest = max(prod(draft.found.shape) for draft in drafts)
    faults = [draft.fault for draft in drafts if draft.fault]
    if faults and not any(
        not draft.fault and 4 * prod(draft.found.shape) > min(largest, 60) for draft in drafts
    ):
        raise faults[0]


def _drafts(
    grids: Sequence[Candidate], sheets: Sequence[Sheet], name: str, options: Options
) -> tuple[list[Draft], dict[Candidate, Draft]]:
    """A draft for each puzzle, and for each grid the puzzle that it shows."""
    drafts: list[Draft] = []
    owners: dict[Candidate, Draft] = {}
    skipped: list[Candidate] = []
    page_before, answered = dict(zip(sheets[1:], sheets, strict=False)), 0
    for at, found in enumerate(grids):
        found.sheet.spend(_STEPS_IN_PUZZLE)
        headings = headings_over(found, page_before.get(found.sheet))
        is_headed = any(map(vocabulary.mentions_key, headings)) or grids[at - 1] in skipped[-1:]
        earlier = [*drafts[: -_KEY_REACH - 1 : -1], *drafts[answered : answered + 2 + _KEY_REACH * is_headed]]
        # In a file of boards, a board may come twice.
        if (found.is_certain and found.kind == "line") or found.sheet.page.is_one_puzzle:
            drafts.append(draft := Draft(found, options))
        elif drafts and _takes_bonuses(drafts[-1], found):
            draft = drafts[-1]
        elif drafts and _is_named_key(found) and not _is_named_key(drafts[-1].found):
            draft = drafts[-1]
            skipped.append(found)
        elif same := next((each for each in earlier if _shows_same(each, found, is_headed)), None):
            draft, answered = same, drafts.index(same)
            skipped.append(found)
            if not keys.is_key(found.grid, draft.grid, is_headed=is_headed):  # the key came first
                skipped[-1], draft.found, draft.grid = draft.found, found, found.grid
        elif drafts and _is_piece_of_key(found) and not _is_piece_of_key(drafts[-1].found):
            draft = drafts[-1]
            skipped.append(found)
        else:
            drafts.append(draft := Draft(found, options))
        owners[found] = draft
    if len(skipped) > 1:
        note(f"{name}: skipped {len(skipped)} answer keys or repeated grids", "skipped")
    elif skipped:
        place = skipped[0].sheet.place_of(skipped[0].first)
        note(f"{place}: skipped a grid that repeats a puzzle or shows its answers", "skipped")
    return drafts, owners


def _takes_bonuses(draft: Draft, found: Candidate) -> bool:
    tiles = None if found.fault or draft.fault else keys.with_bonus_grid(draft.grid, found.grid)
    draft.grid = tiles or draft.grid
    return tiles is not None


def _is_named_key(found: Candidate) -> bool:
    """Whether nothing but a heading such as `Solution` is over it. Such a grid may be drawn in any way."""
    return found.kind != "given" and any(vocabulary.topic_of(each) == "key" for each in headings_over(found))


def _is_piece_of_key(found: Candidate) -> bool:
    """A printed key that shows only its answers may fall into several grids with holes."""
    if not found.sheet.page.is_printed or found.fault:
        return False
    is_headed = any(vocabulary.topic_of(line) == "key" for line in found.sheet.lines[:3])
    return is_headed and not all(cell.isalnum() for row in found.grid for cell in row)


def _shows_same(draft: Draft, found: Candidate, is_headed: bool) -> bool:
    if found.fault or draft.fault:
        return False
    return keys.is_key(found.grid, draft.grid, is_headed=is_headed) or keys.is_key(draft.grid, found.grid)


def _side_by_side(drafts: Sequence[Draft]) -> list[list[Draft]]:
    """Puzzles on the same lines. They share their text, from which each takes its own words."""
    groups = groupby(drafts, lambda draft: (draft.found.sheet, draft.found.first))
    bands = [band for (_, first), group in groups if len(band := list(group)) > 1 and first >= 0]
    for band in bands:
        shared = [paragraph for draft in band for paragraph in draft.paragraphs]
        for draft in band:
            draft.paragraphs = shared
    return bands


def _read_text(draft: Draft) -> Listing:
    take_stated_size(draft)
    if not draft.options.with_words or not draft.paragraphs:
        return Listing([], list(unread(draft.paragraphs)), is_plain=True)
    draft.take_shape_from(draft.paragraphs)
    evidence = draft.evidence_for(draft.paragraphs)
    return read_list(draft.paragraphs, evidence, draft.options.layout, is_alone=False)


def _is_worth_telling(line: str) -> bool:
    """Counts, rulers, lone marks and plain headings say nothing that the user could miss."""
    is_heading = vocabulary.topic_of(line) == "list"
    return any(map(str.isalpha, line[:1000])) and not is_heading and not vocabulary.numbers_in(line)


def _no_puzzle(name: str, sheets: Sequence[Sheet]) -> InputError:
    if failure := next((sheet.page.failure for sheet in sheets if sheet.page.failure), None):
        return failure
    filled = [
        (sheet, at) for sheet in sheets for at, line in enumerate(sheet.lines[:200]) if not is_blank(line)
    ]
    lines = [sheet.lines[at].strip() for sheet, at in filled]
    is_list = sum(
        line.count(" ") < 2 + 2 * line.count(",") and vocabulary.is_pronounceable(line[:50].partition(",")[0])
        for line in lines
    )
    if 2 * is_list > len(lines) or any(sheet.page.entries for sheet in sheets):
        return NoPuzzleError(
            f"{name} holds no grid of letters. If it is a list of words, give the grid's file first"
        )
    if filled and all(line.isalnum() for line in lines):
        place = filled[0][0].place_of(filled[0][1])
        return NoPuzzleError(
            f"{place}: found no grid, as the lines differ in length; make the rows equally long"
        )
    first = f". It starts with {quoted(lines[0])}" if lines else ""
    return NoPuzzleError(f"{name} holds no grid of letters, so there is no puzzle to read{first}")
