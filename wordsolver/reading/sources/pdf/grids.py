"""The grids among a page's glyphs.

Most are lattices: lone letters in even rows and columns, with or without holes. A grid that was typed as
lines of text need not have columns, and is known by its rows having the same number of letters.
"""

import itertools
import statistics
import string
import unicodedata
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from wordsolver.reading.layout.vocabulary import is_wordy
from wordsolver.reading.page import Box, Token
from wordsolver.reading.sources.pdf.sheet import UNKNOWN, Glyph
from wordsolver.reading.sources.pdf.words import Atlas, Word, middle_of, phrases_of, token_of, words_of

Spot = tuple[int, int]
Cells = dict[Spot, Word]

_SMALLEST = 3
_WIDEST_PITCH = 8  # in sizes of the type
_SLACK = 0.3  # how far from its place a cell may stand, as a share of the pitch
_AROUND = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def find_grids(lines: Sequence[Sequence[Glyph]]) -> list[Cells]:
    """The grids in lines of glyphs, from the top left. Rows and columns count from 0."""
    grids = list(_lattices([words_of(line) for line in lines]))
    # Where letters differ in width the columns wander, and a lattice gets only parts of the grid.
    whole = {glyph for cells in grids if _is_straight(cells) for word in cells.values() for glyph in word}
    typed = list(_typed_grids(lines, whole))
    taken = {glyph for cells in typed for word in cells.values() for glyph in word}
    grids = [cells for cells in grids if taken.isdisjoint(word[0] for word in cells.values())]
    return [_from_zero(_without_labels(cells)) for cells in grids + typed]


def rows_of(cells: Cells) -> list[list[Token]]:
    """The cells as tokens, with an empty one for each hole."""
    height, width = _shape(cells)
    hole = Token("", Box(0, 0, 0, 0))
    return [[_cell(cells[r, c]) if (r, c) in cells else hole for c in range(width)] for r in range(height)]


def _cell(word: Word) -> Token:
    first, last = word[0], word[-1]
    box = Box(first.left, first.baseline - 0.8 * first.size, last.right, first.baseline + 0.2 * first.size)
    return Token(first.text if len(word) == 1 else token_of(word).text or UNKNOWN, box)


def _is_letter(glyph: Glyph) -> bool:
    """Pictures count, as in a grid of emoji, but not the boxes and bullets of a list."""
    first = glyph.text[0]
    return first.isalnum() or first == UNKNOWN or (first > "\u2fff" and unicodedata.category(first) == "So")


def _lattices(lines: list[list[Word]]) -> Iterator[Cells]:
    lone = list(map(_lone_letters, lines))
    letters, everything = Atlas(lone), Atlas(lines)
    seen: set[Word] = set()
    for line in lone:
        for first, second, third in zip(line, line[1:], line[2:], strict=False):
            pitch = None if first in seen else _pitch(letters, first[0], second[0], third[0])
            if pitch:
                cells = _grow(letters, first, pitch, seen)
                if len(cells) > _SMALLEST:
                    _fill(cells, everything, pitch, seen)
                    _trim(cells, everything)
                    if _is_grid(cells):
                        yield cells


def _lone_letters(line: list[Word]) -> list[Word]:
    """Those that are not part of a phrase, as the 7 of "Puzzle 7" is."""
    in_phrases = set()
    for first, second in itertools.pairwise(line):
        if max(len(first), len(second)) > 2 and second[0].left - first[-1].right < 0.65 * first[0].size:
            in_phrases |= {first, second}
    return [word for word in line if len(word) == 1 and _is_letter(word[0]) and word not in in_phrases]


def _alike(first: Glyph, second: Glyph) -> bool:
    return 0.8 < first.size / second.size < 1.25


def _pitch(letters: Atlas, first: Glyph, second: Glyph, third: Glyph) -> tuple[float, float] | None:
    """The steps across and down, if three letters are evenly spaced and others stand under them."""
    across = (third.middle - first.middle) / 2
    if not (_alike(first, second) and _alike(first, third) and 0 < across < _WIDEST_PITCH * first.size):
        return None
    if abs(second.middle - first.middle - across) > across * _SLACK / 2:
        return None
    downs = []
    for glyph in (first, second, third):
        x, y, reach = glyph.middle, glyph.baseline, across * _SLACK
        under = letters.within(x - reach, y + glyph.size / 2, x + reach, y + 3 * across)
        below = next((word[0] for word in under if _alike(word[0], glyph)), None)
        if below is None:
            return None
        downs.append(below.baseline - y)
    return (across, min(downs)) if max(downs) < min(downs) * (1 + _SLACK) else None


def _grow(letters: Atlas, seed: Word, pitch: tuple[float, float], seen: set[Word]) -> Cells:
    """The letters that can be reached from `seed` a step at a time, so columns may differ in width."""
    across, down = pitch
    reach_x, reach_y = across * _SLACK * 1.2, down * _SLACK * 0.7
    cells, waiting = {(0, 0): seed}, deque([(0, 0)])
    seen.add(seed)
    while waiting:
        row, col = waiting.popleft()
        glyph = cells[row, col][0]
        for dr, dc in _AROUND:
            if (row + dr, col + dc) in cells:
                continue
            x, y = glyph.middle + dc * across, glyph.baseline + dr * down
            for word in letters.within(x - reach_x, y - reach_y, x + reach_x, y + reach_y):
                if word not in seen and _alike(word[0], seed[0]):
                    seen.add(word)
                    cells[row + dr, col + dc] = word
                    waiting.append((row + dr, col + dc))
                    break
    return cells


def _fill(cells: Cells, words: Atlas, pitch: tuple[float, float], seen: set[Word]) -> None:
    """Add what else stands in the lattice's places: `Qu`, signs, letters that touch, a shape's islands."""
    across, down = pitch
    xs = {col: word[0].middle for (_, col), word in cells.items()}
    ys = {row: word[0].baseline for (row, _), word in cells.items()}
    if not len(cells) < len(xs) * len(ys) < 10 * len(cells):
        return
    size = cells[0, 0][0].size
    for (row, y), (col, x) in itertools.product(ys.items(), xs.items()):
        if (row, col) in cells:
            continue
        for word in words.within(x - 2 * across, y - down * _SLACK, x + 2 * across, y + down * _SLACK):
            for part in _as_cells(word, across) if word not in seen and word[0].size > size / 2 else ():
                if abs(middle_of(part) - x) < across * _SLACK * 1.2:
                    cells[row, col] = part
    seen.update(cells.values())


def _trim(cells: Cells, words: Atlas) -> None:
    """Drop a first or last row that is a heading or a page number, and fell into step by chance."""
    members = {glyph for word in cells.values() for glyph in word}
    left, right = min(glyph.left for glyph in members), max(glyph.right for glyph in members)
    digits = sum(glyph.text.isdigit() for glyph in members)
    for end in (min, max):
        height, width = _shape(cells)
        edge = end(row for row, _ in cells)
        spots = [spot for spot in cells if spot[0] == edge]
        first = cells[spots[0]][0]
        beside = words.within(left, first.baseline - 1, right, first.baseline + 1)
        numbered = digits == len(spots) and first.text.isdigit()
        if height > 1 and len(spots) < width and (numbered or any(word[0] not in members for word in beside)):
            for spot in spots:
                del cells[spot]


def _as_cells(word: Word, across: float) -> list[Word]:
    """A word is several cells if its letters are a step apart, and one if it fits in a step."""
    steps = [max(b.middle - a.middle, b.left - a.left) for a, b in itertools.pairwise(word)]
    if all(step > across * (1 - _SLACK / 2) for step in steps):
        return [(glyph,) for glyph in word]
    return [word] if word[-1].right - word[0].left < across * 1.2 and len(word) <= 6 else []


def _is_grid(cells: Cells) -> bool:
    """A crossword, or an answer key that shows only the answers, has few cells that form solid blocks."""
    height, width = _shape(cells)
    solid = sum(all(spot in cells for spot in ((r + 1, c), (r, c + 1), (r + 1, c + 1))) for r, c in cells)
    lettered = sum(not word[0].text.isdigit() for word in cells.values())
    if min(height, width) < _SMALLEST or (not lettered and solid < (_SMALLEST - 1) ** 2 * 2):
        return False
    return solid >= max((_SMALLEST - 1) ** 2, len(cells) / 3) and height * width < 10 * len(cells)


def _is_straight(cells: Cells) -> bool:
    """Whether the letters of each column line up, by their middles or by their left sides."""
    pairs = [(word[0], cells[r + 1, c][0]) for (r, c), word in cells.items() if (r + 1, c) in cells]
    off = [min(abs(a.middle - b.middle), abs(a.left - b.left)) / a.size for a, b in pairs]
    return statistics.median(off) < 0.03


def _typed_grids(lines: Sequence[Sequence[Glyph]], taken: set[Glyph]) -> Iterator[Cells]:
    """Stacks of phrases with the same number of letters, all spaced out or all run together."""
    stacks: list[list[Word]] = []
    growing: dict[tuple[int, bool], list[list[Word]]] = {}
    for line in filter(None, ([glyph for glyph in line if glyph not in taken] for line in lines)):
        for phrase in phrases_of(line):
            if len(phrase) <= _SMALLEST or not all(map(_is_letter, phrase)):
                continue
            parts = len(words_of(phrase))
            if parts in (1, len(phrase)):
                near = growing.setdefault((len(phrase), parts == 1), [])
                near[:] = [
                    each for each in near if phrase[0].baseline - each[-1][0].baseline < 3 * phrase[0].size
                ]
                stack = next((each for each in near if _is_under(phrase, each[-1])), None)
                if stack is None:
                    near.append(stack := [])
                    stacks.append(stack)
                stack.append(phrase)
    for stack in stacks:
        if len(stack) > _SMALLEST and (len(words_of(stack[0])) > 1 or not _may_be_list(stack, bool(taken))):
            yield {(r, c): (glyph,) for r, row in enumerate(stack) for c, glyph in enumerate(row)}


def _is_under(phrase: Word, above: Word) -> bool:
    offset = min(abs(phrase[0].left - above[0].left), abs(middle_of(phrase) - middle_of(above)))
    return offset < phrase[0].size and _alike(phrase[0], above[0])


def _may_be_list(stack: list[Word], beside_grid: bool) -> bool:
    """Words of one length look like a grid, but a list seldom has so many, nor words so long."""
    height, width = len(stack), len(stack[0])
    is_words = 4 * sum(is_wordy(token_of(word).text) for word in stack) >= 3 * height
    return beside_grid or is_words or (min(height, width) < 8 and (height != width or height < 4))


def _without_labels(cells: Cells) -> Cells:
    """Drop an outer row or column that only counts or spells the alphabet."""
    for axis, end in itertools.product((0, 1), (min, max)):
        edge = end(spot[axis] for spot in cells)
        spots = sorted(spot for spot in cells if spot[axis] == edge)
        texts = [_cell(cells[spot]).text for spot in spots]
        if len(spots) > _SMALLEST and len(cells) > _SMALLEST * len(spots) and _counts(texts):
            cells = {spot: word for spot, word in cells.items() if spot[axis] != edge}
    return cells


def _counts(texts: list[str]) -> bool:
    if all(text.isascii() and text.isdigit() for text in texts):
        steps = Counter((int(second) - int(first)) % 10 for first, second in itertools.pairwise(texts))
        return texts[0] in ("0", "1") and set(steps) == {1}
    return string.ascii_uppercase.startswith("".join(texts).upper())


def _shape(cells: Cells) -> tuple[int, int]:
    rows, cols = zip(*cells, strict=True)
    return max(rows) - min(rows) + 1, max(cols) - min(cols) + 1


def _from_zero(cells: Cells) -> Cells:
    top, left = map(min, zip(*cells, strict=True))
    return {(row - top, col - left): word for (row, col), word in cells.items()}
