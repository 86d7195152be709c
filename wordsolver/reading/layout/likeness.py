"""The scores of a candidate: how like a grid it looks, and how well "no puzzle here" explains the file."""

import re
from collections.abc import Sequence
from math import inf, isqrt

from wordsolver.model.graphemes import width
from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.candidates import (
    SAMPLE_CELLS,
    SAMPLE_ROWS,
    Candidate,
    entries_of,
    nearby_words,
    reads_as_words,
)
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.rows import Row, is_mark
from wordsolver.reading.layout.sheet import Sheet, letters_in

_LINES_NEARBY = 60  # in which a grid's words are looked for
_WORTH_OF_KIND = {"gapped": weights.GAPPED_CELL, "spaced": 1, "fields": 1}


def cells_read(candidate: Candidate) -> float:
    """Of candidates on the same lines, the best takes the most letters for cells, in the plainest way."""
    rows, sample = candidate.rows, _sample(candidate)
    total = sum(_worth(row.text) for row in sample) * len(rows) / len(sample)
    total *= _WORTH_OF_KIND.get(candidate.kind, weights.UNSPACED_CELL)
    is_rectangle = min(len(candidate.table), len(rows[0].cells)) > 1
    return round(total, 3) + weights.PROPER_GRID * (is_rectangle + (not candidate.fault))


def score(candidate: Candidate, evidence: Evidence | None, data: Sequence[str]) -> float:
    """Its likeness, and the words that it spells: of those near it, and of the file's lists of `data`."""
    if candidate.is_certain:
        return inf
    points = likeness(candidate) + weights.STATED_SIZE * has_stated_size(candidate)
    if (
        candidate.shape[0] == 1
        and candidate.kind == "given"
        and not data
        and isqrt(candidate.shape[1]) ** 2 != candidate.shape[1]
    ):
        return min(points, weights.LATTICE)  # a program's letters, with no width and no words
    if not evidence or min(candidate.shape) < 3 or (points < 0 and candidate.kind == "gapped"):
        return points
    if points > 4 * weights.FURTHER_GRID and not evidence.is_numeric:
        return points  # beyond doubt, and not worth a search
    words = nearby_words(candidate, _LINES_NEARBY).union(data)
    words.difference_update(entries_of(candidate), *(row.cells[:SAMPLE_CELLS] for row in _sample(candidate)))
    tries = 3 + len(words) / 10
    if not reads_as_words(candidate):
        return points + weights.FOUND * evidence.total(words, tries)
    # A text repeats its own words, and a few words may spell one more by chance.
    own = " ".join(entries_of(candidate)).lower()
    found = evidence.total((word for word in words if word.lower() not in own), tries)
    return points + weights.FOUND * max(found - 1, 0)


def has_stated_size(candidate: Candidate) -> bool:
    """Whether the line or two above it give its rows and its columns."""
    above = candidate.sheet.lines[max(candidate.first - 2, 0) : max(candidate.first, 0)]
    numbers = {number for line in above for number in vocabulary.numbers_in(line)}
    return min(candidate.shape) > 1 and numbers.issuperset(candidate.shape)


def likeness(candidate: Candidate) -> float:
    """About a point for each letter that looks like a cell of a grid, and not like a part of a text."""
    (rows, cols), sample = candidate.shape, _sample(candidate)
    short, long = sorted((rows, cols))
    text = "".join(row.text[:SAMPLE_CELLS] for row in sample)
    is_encoded_data = short == 1 and long > SAMPLE_CELLS and _is_mixed(text)
    if is_encoded_data or _is_table_of_figures(candidate, text) or is_ragged_text(candidate):
        return -1.0
    if sample[-1].text.istitle() and reads_as_words(candidate) and not short == long > 3:
        return weights.WORDY_CELL * rows * cols  # names, or the first words of sentences
    per_row = sum(_row_likeness(row, candidate) for row in sample) / len(sample)
    # A strip counts only as far as it is twice as long as wide. But one long line may be a whole board.
    share = min(2 * short / long, 1) if short > 1 else 1 if long >= 16 else weights.WORDY_CELL
    is_block = short > 2 if candidate.is_separated else short == long > 3 or _stands_apart(candidate)
    is_lattice = is_block and letters_in(text).isalpha() and len(text) == len(sample) * cols
    return share * per_row * rows * max(cols / SAMPLE_CELLS, 1) + weights.LATTICE * is_lattice


def is_ragged_text(candidate: Candidate) -> bool:
    """Any ragged lines can be read as a shape with holes, so most of its rows must look like a grid's."""
    rows = candidate.rows[:SAMPLE_ROWS]
    lines = [candidate.sheet.lines[row.line] for row in rows if candidate.kind == "gapped"]
    if len(set(map(len, lines))) < 2:
        return False
    indents = {len(line) - len(line.lstrip()) for line in lines}
    if len(indents) > 2 and all(line.strip().isalpha() and line.isupper() for line in lines):
        return False  # capitals at many indents are a shape, even if its rows read as words
    letters = sum(_worth(row.text[:SAMPLE_CELLS]) for row in rows)
    return 2 * sum(_row_likeness(row, candidate) for row in rows) < letters


def text_lines(sheets: Sequence[Sheet]) -> list[tuple[Sheet, int]]:
    """The lines that hold letters. The first and last hundred of each sheet are enough to score by."""
    return [
        (sheet, at)
        for sheet in sheets[:100]
        for at in sorted({*range(len(sheet.lines))[:100], *range(len(sheet.lines))[-100:]})
        if any(map(str.isalpha, sheet.lines[at][:100]))
    ]


def no_puzzle(best: Candidate, text: Sequence[tuple[Sheet, int]]) -> float:
    """The score of reading the file as something else, which explains the lines that a puzzle would not.

    A puzzle explains a line of one word as its list, unless its own rows may be such words too.
    """
    may_be_words = reads_as_words(best) or (best.kind == "solid" and (len(best.rows) < 3 or best.fault))
    count = 0
    for sheet, at in text:
        if sheet is not best.sheet or not best.first <= at <= best.last:
            count += bool(may_be_words) or not "".join(splitters.unmarked(sheet.lines[at][:100])).isalpha()
    # Unspaced rows that came out of markup or data stood among more than these lines show.
    if not best.is_separated and (best.sheet.page.unit == "cell" or not best.sheet.number_of(best.first)):
        count += 2
    return min(weights.OTHER_LINE * count, weights.NO_PUZZLE + weights.LONG_TEXT * count)


def _sample(candidate: Candidate) -> Sequence[Row]:
    return candidate.rows[:: len(candidate.rows) // SAMPLE_ROWS + 1]


def _stands_apart(candidate: Candidate) -> bool:
    """Whether it is nearly square, and has its lines to itself with no word just above or below."""
    short, long = sorted(candidate.shape)
    is_bare = not any(row.before or row.after for row in candidate.rows[:SAMPLE_ROWS])
    is_among_words = any(line.strip("-*• ").isalpha() for line in candidate.around)
    return short > 1 and 2 * long < 3 * short and is_bare and not is_among_words and not candidate.fault


def _is_table_of_figures(candidate: Candidate, text: str) -> bool:
    """Whether it is numbers under a header, or numbers of three digits or more."""
    if not candidate.is_separated or 2 * sum(map(str.isdecimal, text)) <= len(text):
        return False
    cells = (cell for row in _sample(candidate) for cell in row.cells[:SAMPLE_CELLS])
    return candidate.rows[0].text.isalpha() or any(len(cell) > 2 for cell in cells)


def _row_likeness(row: Row, candidate: Candidate) -> float:
    cells = row.cells[:SAMPLE_CELLS]
    beside = weights.WORD_BESIDE * sum(len(text.split()) for text in (*row.before, *row.after))
    if candidate.is_separated:
        wide = sum(width(cell) > 1 and cell.isalpha() and cell.lower() != "qu" for cell in cells)
        return _worth("".join(cell[:1] for cell in cells)) - (1 - weights.WORDY_CELL) * wide - beside
    text = "".join(cells)
    words = candidate.sheet.lines[row.line][:200].split() if candidate.kind == "gapped" else []
    wordy = sum(len(word) > 2 and vocabulary.is_pronounceable(word) for word in words)
    if words and (_is_mixed(text) or re.search(r"[=*]|\w[_.]\w\w", text) or 3 * wordy > len(words) > 1):
        return -weights.WORD_BESIDE * len(words)  # a line of prose or of code
    is_text = _is_mixed(text) or vocabulary.is_wordy(text)
    return _worth(text) * (weights.WORDY_CELL if is_text else weights.UNSPACED_CELL) - beside


def _is_mixed(text: str) -> bool:
    """Whether it has letters with digits, or capitals with small letters after the first."""
    has_both = 0 < sum(map(str.isalpha, text)) < sum(map(str.isalnum, text))
    return has_both or vocabulary.case_of(text[1:].replace("Qu", "")) == "mixed"


def _worth(text: str) -> float:
    part = text[:2000]
    if part.isalpha():
        return len(text)
    each = (weights.DIGIT if c.isdecimal() else not is_mark(c) for c in part)
    return sum(each) * len(text) / max(len(part), 1)
