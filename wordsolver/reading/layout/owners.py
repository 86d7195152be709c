"""The text round the grids, in order, and which puzzle each paragraph belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from wordsolver.reading.layout.boxes import distance
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.paragraphs import SAMPLE_LINES, Paragraph, exact_paragraphs, paragraphs_of
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.layout.surroundings import stated_size

_GRIDS_ASKED = 30  # in a larger book, a list is next to its grid


def text_of(sheets: Sequence[Sheet], grids: Sequence[Candidate] = ()) -> list[Paragraph]:
    """The paragraphs of a file that is meant as a list."""
    items = in_order(sheets, grids, {sheet: set() for sheet in sheets})
    return [item for item in items if isinstance(item, Paragraph)]


def in_order(
    sheets: Sequence[Sheet], grids: Sequence[Candidate], headings: dict[Sheet, set[int]]
) -> Iterator[Candidate | Paragraph]:
    own: dict[Sheet, list[Candidate]] = {sheet: [] for sheet in sheets}
    for grid in grids:
        own[grid.sheet].append(grid)
    for at, sheet in enumerate(sheets):
        if grids and sheet.page.is_printed and not any(own[each] for each in sheets[max(at - 1, 0) : at + 2]):
            continue  # a list is on its grid's page, or on the next one either way
        start = 0
        for grid in own[sheet]:
            size_index, size = stated_size(grid)
            stop = size_index if not grid.fault and sorted(size) == sorted(grid.grid.shape) else grid.first
            above = ((index, sheet.lines[index]) for index in range(start, stop))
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


def share_out(
    items: Iterable[Candidate | Paragraph], owners: dict[Candidate, Draft], drafts: list[Draft]
) -> None:
    """Give each paragraph to the puzzle whose grid spells it, or else to the one that it stands by."""
    above: Draft | None = None
    between: list[Paragraph] = []
    lists_lead = False
    spelled_lists: list[tuple[Paragraph, Draft, Draft | None]] = []
    on_page: defaultdict[Sheet, list[Candidate]] = defaultdict(list)
    for grid in owners:
        on_page[grid.sheet].append(grid)
    for item in [*items, None]:
        if isinstance(item, Paragraph):
            between.append(item)
            continue
        below = owners[item] if item else None
        near = [draft for draft in ((below, above) if lists_lead else (above, below)) if draft]
        for sheet, group in groupby(between, lambda each: each.sheet):
            if sheet.page.is_printed:
                _give_printed(list(group), near, on_page[sheet], owners)
        for paragraph in (each for each in between if not each.sheet.page.is_printed):
            paragraph.is_below_grid = paragraph is between[0] and _adjoins(paragraph, above)
            paragraph.is_above_grid = paragraph is between[-1] and _adjoins(paragraph, below)
            spelled = _speller(paragraph, near, drafts) if len(drafts) > 1 else None
            lists_lead |= bool(spelled and not above and len(paragraph.lines) > 1)
            is_title = paragraph.is_above_grid and not paragraph.is_below_grid and len(paragraph.lines) == 1
            owner = spelled or _on_same_page(paragraph, near) or (below if is_title and below else near[0])
            owner.paragraphs.append(paragraph)
            neighbour = below if lists_lead else above
            is_next = paragraph.is_above_grid if lists_lead else paragraph.is_below_grid
            spelled_lists += [(paragraph, owner, neighbour if is_next else None)] if spelled else []
            near.sort(key=lambda draft: draft is not owner)
        above, between = below, []
    _return_wrong_lists(spelled_lists)


def _give_printed(
    paragraphs: list[Paragraph], near: list[Draft], on_page: list[Candidate], owners: dict[Candidate, Draft]
) -> None:
    """Share out one page's text. A list may be nearer to the next grid than to its own, so the grid that
    spells it comes first. A page with no grid goes whole to a puzzle next to it, if that one spells it."""
    if not on_page:
        if owner := _best_owner(paragraphs, near):
            owner.paragraphs += paragraphs
        return
    for paragraph in paragraphs if len(on_page) <= _GRIDS_ASKED else ():  # more are boards, with no lists
        box = paragraph.box
        # A list is rarely above its grid.
        nearest = sorted(
            on_page, key=lambda grid: distance(grid.box, box) * (1 + (grid.box.top > box.bottom))
        )
        choice = [owners[grid] for grid in nearest]
        owner = (len(choice) > 1 and _best_owner([paragraph], choice)) or choice[0]
        if owner.found not in on_page:
            paragraph.topic = "key"
        owner.paragraphs.append(paragraph)


def _return_wrong_lists(spelled: list[tuple[Paragraph, Draft, Draft | None]]) -> None:
    """Each is a list, the puzzle that spells it, and the one that it stands by. If the first has another
    list and the second has none, the second was printed with the wrong list."""
    counts = Counter(owner for _, owner, _ in spelled)
    for paragraph, owner, neighbour in spelled:
        if neighbour and counts[owner] > 1 and not counts[neighbour]:
            owner.paragraphs.remove(paragraph)
            neighbour.paragraphs.append(paragraph)
            counts[owner] -= 1


def _adjoins(paragraph: Paragraph, draft: Draft | None) -> bool:
    """The next sheet or page adjoins a grid, and the rest of a program's text does not."""
    return draft is not None and (
        draft.found.sheet is paragraph.sheet or paragraph.sheet.page.unit != "character"
    )


def _on_same_page(paragraph: Paragraph, near: list[Draft]) -> Draft | None:
    same = [draft for draft in near if draft.found.sheet is paragraph.sheet]
    return same[0] if len(same) == 1 else None


def _speller(paragraph: Paragraph, near: list[Draft], drafts: list[Draft]) -> Draft | None:
    if paragraph.exact and (owner := _on_same_page(paragraph, near)):
        return owner
    return _best_owner([paragraph], near) or _best_owner([paragraph], drafts[:_GRIDS_ASKED])


def _best_owner(paragraphs: list[Paragraph], choice: list[Draft]) -> Draft | None:
    """The first of the puzzles that spell about the most of the text, if any spells much of it."""
    phrases = set().union(*(each.phrases() for each in paragraphs))
    totals = [draft.evidence.total(phrases) for draft in choice]
    # A page also has its heading, its instructions and its number.
    share = 1 / 2 if len(paragraphs) == 1 else 1 / 4
    worded = sum(
        sum(map(str.isalpha, line[:100])) > 1 for each in paragraphs for line in each.lines[:SAMPLE_LINES]
    )
    if max(totals) < max(share * (worded or sum(len(each.line_phrases) for each in paragraphs)), 0.9):
        return None
    return next(draft for draft, total in zip(choice, totals, strict=True) if total > 0.6 * max(totals))
