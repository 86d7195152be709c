"""The choice among a file's candidates: which of them are its grids, or whether it has none."""

from bisect import bisect
from collections.abc import Sequence

from wordsolver.model.cells import pack
from wordsolver.reading.layout import likeness, weights
from wordsolver.reading.layout.boxes import in_reading_order
from wordsolver.reading.layout.candidates import Candidate, entries_of, is_spelled_by, reads_as_words
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.keys import is_key
from wordsolver.reading.layout.lattice import Remark
from wordsolver.reading.layout.likeness import cells_read
from wordsolver.reading.layout.proposers import propose
from wordsolver.reading.layout.sheet import Sheet, is_blank
from wordsolver.reading.page import Options

MAY_BE_NO_PUZZLE = "this was read as the grid, but the file may hold no puzzle"


def find_grids(sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    """The grids in a file, in order. There are none if "no puzzle here" scores best."""
    chosen = _convincing([each for sheet in sheets for each in _rivals(sheet, options)], sheets, options)
    if not any(grid.fault for grid in chosen):
        for sheet in sheets:
            own = [grid for grid in chosen if grid.sheet is sheet] if sheet.folds else []
            if not all(any(grid.takes_fold(index) for grid in own) for index in sheet.folds):
                sheet.unfold()
                return find_grids(sheets, options)
    return chosen


def _rivals(sheet: Sheet, options: Options) -> list[Candidate]:
    """The best candidate for each part of a sheet."""
    page = sheet.page
    if page.tables or page.is_printed:
        seen = [pack(([cell.text for cell in row] for row in grid), len(grid[0])) for grid in page.grids]
        given = [Candidate.given(sheet, cells, at) for at, cells in enumerate([*seen, *page.tables])]
        return [given[at] for at in in_reading_order([each.box for each in given])] if seen else given

    def rank(candidate: Candidate) -> tuple[bool, float]:
        return options.layout != "shape" and likeness.is_ragged_text(candidate), -cells_read(candidate)

    taken: dict[tuple[int, int], Candidate] = {}  # by line and column
    for candidate in sorted(propose(sheet, options), key=rank):
        lines = [(index, candidate.column) for index in range(candidate.first, candidate.last + 1)]
        if taken.keys().isdisjoint(lines):
            taken.update(dict.fromkeys(lines, candidate))
    return sorted(set(taken.values()), key=lambda grid: (grid.first, grid.column))


def _convincing(rivals: list[Candidate], sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    """Of candidates on different lines, the best, and the others that are not text."""
    text = likeness.text_lines(sheets)
    if all(each.is_certain or (each.kind == "given" and not text and each.shape[0] > 1) for each in rivals):
        return rivals
    evidence = {each: Evidence(each.grid, options._replace(board=False)) for each in rivals if not each.fault}
    rivals = [
        each
        for at, each in enumerate(rivals)
        if not _is_ragged_list(each, rivals[max(at - 1, 0) : at + 2], evidence)
    ]
    data = [entry for sheet in sheets for entries in sheet.page.entries for entry in entries[:100]][:500]
    scores = [likeness.score(each, evidence.get(each), data) for each in rivals]
    best, *others = sorted(range(len(rivals)), key=scores.__getitem__, reverse=True)
    # Other grids that are written like the best, and their titles, are no argument against it.
    alike = [
        rivals[at]
        for at in others[:200]
        if rivals[at].kind == rivals[best].kind and scores[at] > weights.NO_PUZZLE
    ]
    theirs = {(each.sheet, at) for each in alike for at in range(each.first - 2, each.last + 1)}
    if options.layout is None and not _beats_no_puzzle(rivals[best], scores[best], list(set(text) - theirs)):
        return []
    chosen = [best]
    for at in others:
        place = bisect(chosen, at)
        each, near = rivals[at], [rivals[other] for other in chosen[max(place - 1, 0) : place + 1]]
        is_data = each.kind == "given" and scores[at] >= likeness.no_puzzle(each, text)
        if is_data or (likeness.has_stated_size(each) and each.kind == near[0].kind):
            chosen.insert(place, at)
        elif not each.column and any(is_spelled_by(each, evidence[one]) for one in near if not one.fault):
            continue  # a list of equally long words
        elif _is_further_grid(each, scores[at], near, options):
            chosen.insert(place, at)
        elif _is_nearly_grid(each, scores[at], near[0]):
            near[0].strays.append(each)
    return [rivals[at] for at in chosen]


def _beats_no_puzzle(best: Candidate, points: float, text: Sequence[tuple[Sheet, int]]) -> bool:
    """If it wins narrowly, or its rows are words that spell little, it gets a remark."""
    other = likeness.no_puzzle(best, text)
    is_narrow = points < 2 * other and other > weights.NO_PUZZLE / 4
    if is_narrow or (reads_as_words(best) and points < cells_read(best) and min(best.shape) > 1):
        best.remarks.append(Remark(best.first, MAY_BE_NO_PUZZLE))
    return points >= other


def _is_ragged_list(
    candidate: Candidate, near: Sequence[Candidate], evidence: dict[Candidate, Evidence]
) -> bool:
    """Whether a broken grid is really the words of a whole one near it, which may have fewer letters."""
    if not candidate.fault or candidate.kind != "solid":
        return False
    grids = [evidence[each] for each in near if not each.fault and min(each.grid.shape) > 2]
    return any(grid.total(entries_of(candidate)) and is_spelled_by(candidate, grid) for grid in grids)


def _is_further_grid(
    candidate: Candidate, points: float, others: Sequence[Candidate], options: Options
) -> bool:
    """It must convince by itself, or be like one that was taken. Boards may have any size and notation."""
    (rows, cols), around = candidate.shape, candidate.around
    is_among_words = candidate.kind == "solid" and rows < 12 and sum(map(str.isalpha, around)) == 2
    if min(rows, cols) < 2 or (is_among_words and len(candidate.sheet.lines) > 1000):
        return False  # a long list has runs of equally long words by chance
    same_shape = [other for other in others if other.shape == (rows, cols)]
    is_twin = any(other.kind == candidate.kind for other in same_shape)
    if candidate.fault:
        return is_twin or (points >= 2 * weights.FURTHER_GRID and rows > 4 and candidate.kind != "gapped")
    if any(not other.fault and is_key(candidate.grid, other.grid) for other in same_shape):
        return True
    if points <= 0:
        return False
    if candidate.rows[0].text.isdecimal() and not others[0].rows[0].text.isdecimal():
        # Numbers beside a grid of letters are a table of something, unless they spell words.
        return points > likeness.likeness(candidate) + 1.5 * weights.FOUND
    is_letters = candidate.is_separated and all(row.text.isalpha() for row in candidate.rows)
    is_letters &= points > cells_read(candidate) / 4  # and not words of two letters
    if is_twin or (is_letters and any(other.kind == candidate.kind for other in others)):
        return True
    if options.board and min(rows, cols) > 2 and all(map(is_blank, around)):
        return rows == cols or not reads_as_words(candidate)
    # Three short words on a line, such as `npm run dev`, are no board.
    return points >= weights.FURTHER_GRID and min(rows, cols) > (3 if candidate.kind == "line" else 2)


def _is_nearly_grid(candidate: Candidate, points: float, taken: Candidate) -> bool:
    if len(candidate.sheet.lines) > 1000 and candidate.kind == "solid" and candidate.shape[0] < 12:
        return False  # a run in a long list
    is_block = min(candidate.shape) > 3 and not candidate.fault and candidate.kind == taken.kind
    return candidate.kind != "given" and points > (0 if is_block else weights.FURTHER_GRID)
