"""The choice among a file's candidates: which of them are its grids, or whether it has none."""

from bisect import bisect
from collections.abc import Sequence
from math import inf

from wordsolver.model.cells import pack
from wordsolver.model.graphemes import width
from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.boxes import in_reading_order
from wordsolver.reading.layout.candidates import (
    SAMPLE_ROWS,
    Candidate,
    entries_of,
    is_spelled_by,
    nearby_words,
    reads_as_words,
)
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.keys import is_key
from wordsolver.reading.layout.lattice import Remark
from wordsolver.reading.layout.rows import Row, is_mark
from wordsolver.reading.layout.sheet import Sheet, is_blank, letters_in
from wordsolver.reading.page import Options

_LINES_NEARBY = 60  # in which a grid's words are looked for
_SAMPLE_CELLS = 100  # of a row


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
    from wordsolver.reading.layout.proposers import propose  # which a plain file does not need

    taken: dict[tuple[int, int], Candidate] = {}  # by line and column
    rivals = []
    for candidate in sorted(
        propose(sheet, options),
        key=lambda each: (options.layout != "shape" and _is_ragged_text(each), -_cells_read(each)),
    ):
        lines = {(index, candidate.column) for index in range(candidate.first, candidate.last + 1)}
        if not (better := next((taken[line] for line in lines if line in taken), None)):
            taken.update(dict.fromkeys(lines, candidate))
            rivals.append(candidate)
        elif _is_close(candidate, better):
            text = "these lines were read as {} rows of {}, but may be {} rows of {}"
            better.remarks.append(Remark(better.first, text.format(*better.shape, *candidate.shape)))
    return sorted(rivals, key=lambda grid: (grid.first, grid.column))


def _is_ragged_text(candidate: Candidate) -> bool:
    """Any ragged lines can be read as a shape with holes, so most of its rows must look like a grid's."""
    rows = candidate.rows[:SAMPLE_ROWS]
    if candidate.kind != "gapped" or len({len(candidate.sheet.lines[row.line]) for row in rows}) == 1:
        return False
    return 2 * sum(_row_likeness(row, candidate) for row in rows) < sum(
        _worth(row.text[:_SAMPLE_CELLS]) for row in rows
    )


def _is_close(rival: Candidate, best: Candidate) -> bool:
    """Whether another grid on the same lines takes nearly as many letters, and looks as much like one."""
    if rival.fault or best.fault or rival.shape == best.shape or min(rival.shape) < 3 or best.sheet.folds:
        return False
    return _cells_read(rival) > 0.8 * _cells_read(best) and _likeness(rival) > _likeness(best) - weights.CLOSE


def _convincing(rivals: list[Candidate], sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    """Of candidates on different lines, the best, and the others that are not text."""
    text = _text_lines(sheets)
    if all(each.is_certain or (each.kind == "given" and not text and each.shape[0] > 1) for each in rivals):
        return rivals
    evidence = {each: Evidence(each.grid, options._replace(board=False)) for each in rivals if not each.fault}
    rivals = [
        each
        for at, each in enumerate(rivals)
        if not _is_ragged_list(each, rivals[max(at - 1, 0) : at + 2], evidence)
    ]
    data = [entry for sheet in sheets for entries in sheet.page.entries for entry in entries[:100]][:500]
    scores = [_score(each, evidence.get(each), data) for each in rivals]
    chosen: list[int] = []
    for at in sorted(range(len(rivals)), key=scores.__getitem__, reverse=True):
        place = bisect(chosen, at)
        each, near = rivals[at], [rivals[other] for other in chosen[max(place - 1, 0) : place + 1]]
        if not chosen:
            if scores[at] < (no_puzzle := _no_puzzle(each, text) if options.layout is None else -inf):
                return []
            is_text = reads_as_words(each) and scores[at] < _cells_read(each) / 2 and min(each.shape) > 1
            if is_text or (scores[at] < 2 * no_puzzle and no_puzzle > weights.FURTHER_GRID / 4):
                each.remarks.append(
                    Remark(each.first, "this was read as the grid, but the file may hold no puzzle")
                )
        elif each.kind != "given" or scores[at] < _no_puzzle(each, text):
            if any(
                is_spelled_by(each, evidence[other])
                for other in near
                if other in evidence and not each.column
            ):
                continue
            if not _is_further_grid(each, scores[at], near, options):
                is_block = (
                    min(each.shape) > 3 and not each.fault and each.kind == near[0].kind and scores[at] > 0
                )
                if (is_block or scores[at] > weights.FURTHER_GRID) and each.kind != "given":
                    near[0].strays.append(each)
                continue
        chosen.insert(place, at)
    return [rivals[at] for at in chosen]


def _text_lines(sheets: Sequence[Sheet]) -> list[tuple[Sheet, int]]:
    """The lines that hold letters: from the start and the end of each sheet, and enough to score by."""
    return [
        (sheet, at)
        for sheet in sheets[:100]
        for at in sorted({*range(len(sheet.lines))[:100], *range(len(sheet.lines))[-100:]})
        if any(map(str.isalpha, sheet.lines[at][:100]))
    ]


def _no_puzzle(best: Candidate, text: Sequence[tuple[Sheet, int]]) -> float:
    """The score of reading the file as something else, which explains every line that a puzzle would not.

    A puzzle explains a line of one word, unless its own rows are words too.
    """
    is_words = reads_as_words(best) or (best.kind == "solid" and (len(best.rows) < 3 or bool(best.fault)))
    others = (
        sheet.lines[at].strip()
        for sheet, at in text
        if sheet is not best.sheet or not best.first <= at <= best.last
    )
    # Letters that were picked out of markup or data were not put there as a grid unless they look like one.
    is_picked = not best.is_separated and (
        best.sheet.page.unit == "cell" or not best.sheet.number_of(best.first)
    )
    return 2 * weights.OTHER_LINE * is_picked + min(
        weights.OTHER_LINE
        * sum(is_words or not "".join(splitters.unmarked(line[:100])).isalpha() for line in others),
        weights.NO_PUZZLE,
    )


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
    rows, cols = candidate.shape
    lines = candidate.sheet.lines
    around = [lines[at] for at in (candidate.first - 1, candidate.last + 1) if 0 <= at < len(lines)]
    is_among_words = candidate.kind == "solid" and rows < 12 and sum(map(str.isalpha, around)) == 2
    if min(rows, cols) < 2 or (is_among_words and len(candidate.sheet.lines) > 1000):
        return False  # a long list has runs of equally long words by chance
    alike = [other for other in others if other.kind == candidate.kind]
    has_shape = any(other.shape == (rows, cols) for other in alike)
    if candidate.fault:
        return has_shape or (points >= 2 * weights.FURTHER_GRID and rows > 4 and candidate.kind != "gapped")
    if any(not other.fault and is_key(candidate.grid, other.grid) for other in others):
        return True
    if candidate.rows[0].text.isdecimal() and not others[0].rows[0].text.isdecimal():
        return (
            points > _likeness(candidate) + 1.5 * weights.FOUND
        )  # a table of numbers, unless it spells words
    is_letters = candidate.is_separated and all(row.text.isalpha() for row in candidate.rows)
    # Three short words on a line, such as `npm run dev`, are no board.
    is_large = points >= weights.FURTHER_GRID and min(rows, cols) > (3 if candidate.kind == "line" else 2)
    is_board = (
        options.board
        and min(rows, cols) > 2
        and all(map(is_blank, around))
        and (rows == cols or not reads_as_words(candidate))
    )
    return is_large or is_board or has_shape or (bool(alike) and is_letters)


def _score(candidate: Candidate, evidence: Evidence | None, data: list[str]) -> float:
    """How like a grid it looks, and how many words it spells: of those near it, and those that are `data`."""
    if candidate.is_certain:
        return inf
    above = candidate.sheet.lines[max(candidate.first - 2, 0) : max(candidate.first, 0)]
    has_size = min(candidate.shape) > 1 and set(candidate.shape) <= {
        n for line in above for n in vocabulary.numbers_in(line)
    }
    points = _likeness(candidate) + weights.STATED_SIZE * has_size
    is_plain = points > 4 * weights.FURTHER_GRID and not (evidence and evidence.is_numeric)
    if evidence is None or is_plain or min(candidate.shape) < 3:
        return points
    words = nearby_words(candidate, _LINES_NEARBY) | set(data)
    if not reads_as_words(candidate):
        return points + weights.FOUND * evidence.total(
            words - set(entries_of(candidate)), 3 + len(words) / 10
        )
    # A text repeats its own words, and a few words spell another by chance, so that takes more.
    own = " ".join(row.text for row in candidate.rows[:SAMPLE_ROWS]).lower()
    found = evidence.total((word for word in words if word.lower() not in own), 3 + len(words) / 10)
    return points + weights.FOUND * max(found - 1, 0)


def _likeness(candidate: Candidate) -> float:
    """About a point for each letter that looks like a cell of a grid, and not like a part of a text."""
    (rows, cols), sample = candidate.shape, candidate.rows[:: len(candidate.rows) // SAMPLE_ROWS + 1]
    short, long = sorted((rows, cols))
    text = "".join(row.text[:_SAMPLE_CELLS] for row in sample)
    is_numbers = candidate.is_separated and 2 * sum(map(str.isdecimal, text)) > len(text)
    is_table = is_numbers and (
        sample[0].text.isalpha() or any(len(cell) > 2 for row in sample for cell in row.cells[:_SAMPLE_CELLS])
    )
    if is_table or _is_ragged_text(candidate) or (short == 1 and long > 100 and _is_mixed(text)):
        return -1.0  # a table of figures, text, or encoded data
    # A strip counts only as far as it is twice as long as wide. But one long line may be a whole grid.
    share = min(2 * short / long, 1) if short > 1 else 1 if long >= 16 else weights.WORDY_CELL
    total = (
        sum(_row_likeness(row, candidate) for row in sample)
        / len(sample)
        * rows
        * max(cols / _SAMPLE_CELLS, 1)
    )
    is_block = short > 2 if candidate.is_separated else short == long > 3
    is_lattice = is_block and letters_in(text).isalpha() and len(text) == len(sample) * cols
    return share * total + weights.LATTICE * is_lattice


def _row_likeness(row: Row, candidate: Candidate) -> float:
    cells = row.cells[:_SAMPLE_CELLS]
    beside = weights.WORD_BESIDE * sum(len(text.split()) for text in (*row.before, *row.after))
    if candidate.is_separated:
        wide = [cell for cell in cells if width(cell) > 1 and cell.isalpha() and cell.lower() != "qu"]
        return _worth("".join(cell[:1] for cell in cells)) - (1 - weights.WORDY_CELL) * len(wide) - beside
    text = "".join(cells)
    words = candidate.sheet.lines[row.line][:200].split() if candidate.kind == "gapped" else []
    wordy = sum(len(word) > 2 and vocabulary.is_pronounceable(word) for word in words)
    if words and (_is_mixed(text) or "=" in words or 3 * wordy > len(words) > 1):
        return -weights.WORD_BESIDE * len(words)
    is_text = _is_mixed(text) or vocabulary.is_wordy(text)
    return _worth(text) * (weights.WORDY_CELL if is_text else weights.UNSPACED_CELL) - beside


def _is_mixed(text: str) -> bool:
    """Whether it has letters with digits, or capitals with small letters after the first."""
    has_both = 0 < sum(map(str.isalpha, text)) < sum(map(str.isalnum, text))
    return has_both or vocabulary.case_of(text[1:].replace("Qu", "")) == "mixed"


def _cells_read(candidate: Candidate) -> float:
    """Of candidates on the same lines, the best takes the most letters for cells, in the plainest way."""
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
    each = (weights.DIGIT if c.isdecimal() else not is_mark(c) for c in part)
    return sum(each) * len(text) / max(len(part), 1)
