"""The choice among a file's candidates: which of them are its grids."""

from collections.abc import Sequence
from math import inf

from wordsolver.model.cells import pack
from wordsolver.reading.layout import weights
from wordsolver.reading.layout.candidates import (
    SAMPLE_ROWS,
    Candidate,
    entries_of,
    is_spelled_by,
    nearby_words,
    reads_as_words,
)
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.proposers import propose
from wordsolver.reading.layout.rows import is_mark
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.page import Options

_LINES_NEARBY = 60


def find_grids(sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    """The grids in a file, in order. The best candidate is one, and so is any other that is convincing."""
    chosen = _convincing([each for sheet in sheets for each in _rivals(sheet, options)], options)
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
    if page.tables or page.grids:
        seen = [pack(([cell.text for cell in row] for row in grid), len(grid[0])) for grid in page.grids]
        return [Candidate.given(sheet, cells, at) for at, cells in enumerate([*seen, *page.tables])]
    taken: set[tuple[int, int]] = set()
    rivals = []
    for candidate in sorted(propose(sheet, options), key=_cell_score, reverse=True):
        lines = {(index, candidate.column) for index in range(candidate.first, candidate.last + 1)}
        if taken.isdisjoint(lines):
            taken |= lines
            rivals.append(candidate)
    return sorted(rivals, key=lambda grid: (grid.first, grid.column))


def _convincing(rivals: list[Candidate], options: Options) -> list[Candidate]:
    """Of candidates on different lines, the best, and the others that are not text."""
    if len(rivals) < 2:
        return rivals
    from bisect import bisect

    evidence = {each: Evidence(each.grid, options._replace(board=False)) for each in rivals if not each.fault}
    rivals = [
        each
        for at, each in enumerate(rivals)
        if not _is_ragged_list(each, rivals[max(at - 1, 0) : at + 2], evidence)
    ]
    scores = [_score(each, evidence.get(each)) for each in rivals]
    chosen: list[int] = []
    for at in sorted(range(len(rivals)), key=scores.__getitem__, reverse=True):
        place = bisect(chosen, at)
        each, near = rivals[at], [rivals[other] for other in chosen[max(place - 1, 0) : place + 1]]
        if chosen and each.kind != "given":
            asked = (evidence[other] for other in near if other in evidence and not each.column)
            if not _is_further_grid(each, scores[at], near) or any(is_spelled_by(each, e) for e in asked):
                continue
        chosen.insert(place, at)
    return [rivals[at] for at in chosen]


def _is_ragged_list(
    candidate: Candidate, near: Sequence[Candidate], evidence: dict[Candidate, Evidence]
) -> bool:
    """Whether a broken grid is really the words of a whole one near it, which may have fewer letters."""
    if not candidate.fault or candidate.kind != "solid":
        return False
    grids = [evidence[each] for each in near if not each.fault and min(each.grid.shape) > 2]
    return any(grid.total(entries_of(candidate)) and is_spelled_by(candidate, grid) for grid in grids)


def _is_further_grid(candidate: Candidate, points: float, others: Sequence[Candidate]) -> bool:
    rows, cols = len(candidate.rows), len(candidate.rows[0].cells)
    around = candidate.sheet.lines[max(candidate.first - 1, 0) : candidate.last + 2 : rows + 1]
    if (
        candidate.kind == "solid"
        and rows < 12
        and sum(map(str.isalpha, around)) == 2
        and len(candidate.sheet.lines) > 1000
    ):
        return False  # a long list has such runs by chance
    if candidate.fault:
        return points >= 2 * weights.FURTHER_GRID and rows > 4 and candidate.kind != "gapped"
    rows, cols = len(candidate.table), len(candidate.table[0])
    if min(rows, cols) < 2:
        return False
    is_alike = any(other.kind == candidate.kind for other in others)
    has_shape = any(not other.fault and other.grid.shape == (rows, cols) for other in others)
    is_letters = candidate.is_separated and all(row.text.isalpha() for row in candidate.rows)
    is_numbers = candidate.rows[0].text.isdecimal() and not others[0].rows[0].text.isdecimal()
    spells_words = points > _cell_score(candidate) + 1.5 * weights.FOUND
    # Three short words on a line, such as `npm run dev`, are no board.
    is_large = points >= weights.FURTHER_GRID and min(rows, cols) > (3 if candidate.kind == "line" else 2)
    if is_numbers:
        return spells_words
    return is_large or (is_alike and (has_shape or is_letters))


def _score(candidate: Candidate, evidence: Evidence | None) -> float:
    if candidate.kind == "given":
        return inf
    cells = _cell_score(candidate)
    if reads_as_words(candidate):
        cells = min(cells, weights.ROWS_OF_WORDS if len(candidate.rows) > 1 else weights.ONE_WORD)
    if (
        evidence is None
        or (cells > 4 * weights.FURTHER_GRID and not evidence.is_numeric)
        or len(candidate.rows) < 3
    ):
        return cells
    return cells + weights.FOUND * evidence.total(
        nearby_words(candidate, _LINES_NEARBY) - set(entries_of(candidate))
    )


def _cell_score(candidate: Candidate) -> float:
    rows = candidate.rows
    sample = rows[:: len(rows) // SAMPLE_ROWS + 1]
    total = sum(_worth(row.text) for row in sample) * len(rows) / len(sample)
    total *= {"gapped": weights.GAPPED_CELL, "spaced": 1, "fields": 1}.get(
        candidate.kind, weights.UNSPACED_CELL
    )
    is_rectangle = min(len(candidate.table), len(rows[0].cells)) > 1
    return round(total, 3) + weights.PROPER_GRID * (is_rectangle + (not candidate.fault))


def _worth(text: str) -> float:
    part = text[:2000]
    if part.isalpha():
        return len(text)
    return (
        sum(weights.DIGIT if c.isdecimal() else not is_mark(c) for c in part) * len(text) / max(len(part), 1)
    )
