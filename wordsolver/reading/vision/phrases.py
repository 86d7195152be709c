"""Finds the pieces of running text on a level picture, and cuts each out as black on white."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.page import Box
from wordsolver.reading.vision import ink
from wordsolver.reading.vision.alphabets import LETTERS
from wordsolver.reading.vision.letters import Array, classify, patch_of
from wordsolver.reading.vision.strikes import erase_strikes

TEXT_HEIGHT = 26  # of the tall letters in a cut-out, in pixels
# These are in heights of the text.
_GAP = 1.15  # between the letters of one phrase, at most
_WIDE_GAP = 1.7  # the same in a list's column, since a typewriter's space is as wide as a letter
_SPACE = 0.25  # between two words, at least
_LEAST_CONTRAST = 20  # between ink and paper, in grey levels

Span = tuple[int, int]


class Phrase(NamedTuple):
    box: Box
    height: float  # of its tall letters
    picture: Array
    spans: list[Span]  # the columns of `picture` that each letter takes, as far as they stand apart
    touched: tuple[bool, bool] = (False, False)  # whether a letter may be hidden at its start, and at its end
    struck: Array | None = None  # if a line ran through it: `picture` before the line was taken out

    @property
    def glyphs(self) -> list[Array]:
        return [glyph_of(self.picture, span) for span in self.spans]

    def space_between(self, left: float, right: float) -> float:
        """The middle of the widest gap between letters, in these columns of `picture`."""
        gaps = [(start - end, (start + end) / 2) for (_, end), (start, _) in pairwise(self.spans)]
        return max((gap for gap in gaps if left <= gap[1] <= right), default=(0, (left + right) / 2))[1]

    def between(self, left: float, right: float) -> "Phrase":
        """The part of it whose letters lie between these columns of `picture`."""
        kept = [n for n, span in enumerate(self.spans) if left <= sum(span) / 2 <= right]
        if len(kept) in (0, len(self.spans)):
            return self
        spans = self.spans[kept[0] : kept[-1] + 1]
        columns = np.s_[:, spans[0][0] : spans[-1][1]]
        ends = np.interp(
            [spans[0][0], spans[-1][1]], [self.spans[0][0], self.spans[-1][1]], self.box[::2]
        ).tolist()
        is_struck = self.struck is not None and (self.struck[columns] != self.picture[columns]).any()
        return self._replace(
            box=self.box._replace(left=ends[0], right=ends[1]),
            spans=spans,
            touched=(self.touched[0] and kept[0] == 0, self.touched[1] and spans[-1] == self.spans[-1]),
            struck=self.struck if is_struck else None,
        )


def glyph_of(picture: Array, span: Span) -> Array:
    """Those columns of a cut-out, cropped to their ink."""
    columns = picture[:, span[0] : max(span[1], span[0] + 1)]
    darkest = columns.min(axis=1)
    rows = np.flatnonzero(darkest <= (int(darkest.min()) + 255) // 2)
    return np.pad(columns[rows[0] : rows[-1] + 1], [(0, 0), (1, 1)], constant_values=255)


def find_phrases(grey: Array, least: float, most: float, reach: float, shown: Array) -> list[Phrase]:
    """Dark or light text of a height between `least` and `most`, where `shown` is not 0.

    `reach` is wider than any stroke, and narrower than a chip that a word may be printed on.
    """

    found = []
    for struck in (smooth := ink.smoothed(grey), ~smooth):
        picture, marks = struck.copy(), np.where(shown, ink.ink_of(struck, reach, 0.42), 0)
        blobs = ink.blobs_of(marks)
        is_figure = ink.figures_among(blobs, picture, marks)
        for n in np.flatnonzero(~is_figure).tolist():
            marks[blobs.window(n)][blobs.mask(n)] = 0
        erase_strikes(picture, marks, _of_height(blobs.only(is_figure), least, most))
        blobs = _of_height(ink.blobs_of(ink.without_rules(marks, most * 1.5)), least, most)
        for line in _lines_between_bars(blobs):
            for part in _between_icons(picture, line):
                if _is_straight(part.boxes) and (phrase := _cut_out(picture, struck, shown, part, least)):
                    found.append(phrase)
    return [phrase for phrase in found if not any(_is_echo(phrase, other) for other in found)]


def _of_height(blobs: ink.Blobs, least: float, most: float) -> ink.Blobs:
    """Those that may be letters of such text. A small letter is lower than the text's height."""
    return blobs.only((blobs.boxes[:, 3] >= least * 0.7) & (blobs.boxes[:, 3] <= most))


def _is_echo(phrase: Phrase, other: Phrase) -> bool:
    """Whether it is only the holes in the letters of a longer phrase, or the chip round them."""

    def is_within(inner: Box, outer: Box) -> bool:
        return (
            outer.left <= inner.left < inner.right <= outer.right
            and outer.top <= inner.top < inner.bottom <= outer.bottom
        )

    if len(phrase.spans) >= len(other.spans):
        return False
    is_chip = len(phrase.spans) == 1 and len(other.spans) > 2 and is_within(other.box, phrase.box)
    return is_chip or is_within(phrase.box, other.box)


def lines_of(boxes: Array, gap: float) -> Iterator[Array]:
    """The boxes that follow each other along a line, from the left, no more than `gap` heights apart."""
    order = np.argsort(boxes[:, 0], kind="stable")
    left, top, width, height = boxes[order].T
    line_of = np.arange(len(order))
    for n in range(len(order)):
        ahead = slice(n + 1, np.searchsorted(left, left[n] + width[n] + 2 * gap * height[n]))
        low, high = np.minimum(height[ahead], height[n]), np.maximum(height[ahead], height[n])
        shared = np.minimum(top[ahead] + height[ahead], top[n] + height[n]) - np.maximum(top[ahead], top[n])
        near = (shared > 0.6 * low) & (high < 2.1 * low) & (left[ahead] - left[n] - width[n] < gap * high)
        for other in np.flatnonzero(near)[:2] + n + 1:
            if line_of[other] == other:
                line_of[other] = line_of[n]
            elif line_of[other] != line_of[n]:
                line_of[line_of == line_of[other]] = line_of[n]
    for number in np.unique(line_of):
        yield order[line_of == number]


def _in_columns(boxes: Array, lines: list[Array]) -> list[Array]:
    """A line that starts in a column goes on over a wide space, unless another column starts there."""
    words = [n for n, line in enumerate(lines) if len(line) > 1]
    if not words:
        return lines
    corners = np.c_[boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]
    left, top, right, bottom = np.array(
        [(*corners[lines[n], :2].min(axis=0), *corners[lines[n], 2:].max(axis=0)) for n in words]
    ).T
    height = np.array([boxes[lines[n], 3].max() for n in words])
    flush = (abs(left - left[:, None]) < 0.4 * height[:, None]).sum(axis=1)
    for n in np.argsort(-left):
        gaps, shared = left - right[n], np.minimum(bottom, bottom[n]) - np.maximum(top, top[n])
        follows = (gaps > 0) & (gaps < _WIDE_GAP * height[n]) & (shared > 0.6 * np.maximum(height, height[n]))
        for other in np.flatnonzero(follows & (2 * flush < flush[n]))[:1]:
            lines[words[n]], lines[words[other]] = np.r_[lines[words[n]], lines[words[other]]], lines[0][:0]
    return [line for line in lines if len(line)]


def _lines_between_bars(blobs: ink.Blobs) -> Iterator[ink.Blobs]:
    """The lines, without upright strokes that are too tall for their letters, such as a drawing's."""
    for line in map(blobs.only, _in_columns(blobs.boxes, list(lines_of(blobs.boxes, _GAP)))):
        widths, heights = line.boxes[:, 2:].T
        is_bar = widths < 0.25 * heights
        if is_bar.any() and not is_bar.all():
            is_bar &= heights > 2 * np.median(heights[~is_bar])
        if is_bar.any() and not is_bar.all():
            rest = line.only(~is_bar)
            yield from map(rest.only, lines_of(rest.boxes, _GAP))
        else:
            yield line


def _is_straight(boxes: Array) -> bool:
    """Whether most letters stand on the same line as the next, as the specks of a texture do not."""
    bottoms, height = boxes[:, 1] + boxes[:, 3], boxes[:, 3].max()
    steps = np.minimum(abs(np.diff(bottoms)), abs(np.diff(boxes[:, 1])))
    return bool((steps > 0.1 * height + 0.5).sum() <= 0.6 * len(boxes))


def _between_icons(grey: Array, line: ink.Blobs) -> Iterator[ink.Blobs]:
    """The runs of a line's blobs that are left when ticks, boxes, stars and the like are taken out."""
    lefts, tops, widths, heights = line.boxes.T
    spans = _spans(lefts, widths)
    if len(spans) < 3:
        yield line
        return
    gaps = np.array([after[0] - before[1] for before, after in pairwise(spans)])
    height = np.median(heights)
    is_space = np.r_[True, gaps > max(_SPACE * height, 1.7 * np.percentile(gaps, 40)), True]
    start, bottoms = 0, tops + heights
    for n, (left, right) in enumerate(spans):
        if not (own := (lefts >= left) & (lefts < right)).any() or own.all():
            continue
        top, bottom = tops[own].min(), bottoms[own].max()
        # Between words, a sign such as & stands closer than the icon of the next chip does.
        is_apart = is_space[n : n + 2].all() and np.r_[height, gaps, height][n : n + 2].max() > 0.7 * height
        # However close it is, an O does not reach both above and below the rest of its word.
        juts = n == 0 and min(tops[~own].min() - top, bottom - np.median(bottoms[~own])) > 0.1 * height
        glyph = grey[top:bottom, left:right]
        if (is_apart or (juts and not _is_tailed(glyph))) and _is_icon(glyph):
            if (before := (lefts >= start) & (lefts < left)).any():
                yield line.only(before)
            start = right
    if (lefts >= start).any():
        yield line.only(lefts >= start)


def _is_tailed(glyph: Array) -> bool:
    """Whether it is a letter that may reach both above and below the small ones."""
    padded = np.pad(glyph, 1, constant_values=glyph.max())
    return bool(classify([patch_of(padded)], "QJÇДЦЩФ").sum() > 0.1)


def _is_icon(glyph: Array) -> bool:
    """Whether a mark that stands alone is a square, a ring, or something else that is plainly no letter."""
    if not 0.7 < glyph.shape[0] / glyph.shape[1] < 1.33:
        return False
    stretched = cv2.normalize(glyph, glyph.copy(), 0, 255, cv2.NORM_MINMAX)
    fifths = cv2.resize(stretched, (5, 5), interpolation=cv2.INTER_AREA)
    is_closed = fifths[[0, 2, 2, 4], [2, 0, 4, 2]].max() < 200 and np.ptp(fifths[1:4, 2]) < 110
    padded = np.pad(glyph, 1, constant_values=glyph.max())
    return bool(is_closed or classify([patch_of(padded)], LETTERS).max() < 0.5)


def _cut_out(grey: Array, struck: Array, shown: Array, blobs: ink.Blobs, least: float) -> Phrase | None:
    """None if the blobs are not dark text on a plain ground."""
    boxes = blobs.boxes
    height = float(np.percentile(boxes[:, 3], 80))
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    is_short = right - left < (1 if len(boxes) > 1 else 1.4) * height
    if height < least or is_short or bottom - top > 1.7 * height + 0.06 * (right - left):
        return None
    margin = round(0.4 * height)
    y, x = max(top - 3 * margin // 2, 0), max(left - 2 * margin, 0)  # with room for accents
    window = np.s_[y : bottom + margin, x : right + 2 * margin]
    rows, cols = slice(top - y, bottom - y), slice(left - x, right - x)
    labels, light = blobs.labels[window], _light(grey[window], rows, height)
    cut, own = grey[window] / light, np.isin(labels, blobs.numbers)
    if np.count_nonzero(labels[max(rows.start - margin, 0) :]) > 1.8 * own.sum() + 0.3 * height**2:
        return None
    if not (shades := _ink_and_paper(cut, own, labels > 0, (rows, cols), height)):
        return None
    dark, paper = shades
    if len(boxes) < 3 and paper - dark < 3 * _LEAST_CONTRAST:  # the grain of a table has many such marks
        return None

    # Accents and commas lie within the window. What crosses its edge is a rule, a drawing or the next line.
    edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    foreign = (labels > 0) & ~own & np.isin(labels, edge)
    kept = _around((labels > 0) & ~foreign, 0.1 * height) & ~foreign
    unread = (cut < (dark + paper) / 2) & ~kept
    unread[:, unread.all(axis=0)] = False  # an upright rule
    unread = (unread | (shown[window] == 0))[rows]
    ends = unread[:, max(cols.start - margin, 0) : cols.start], unread[:, cols.stop : cols.stop + margin]
    before, after = (bool(end.any(axis=1).mean() > 0.4) for end in ends)

    spans = _spans(boxes[:, 0] - x, boxes[:, 2])
    columns, scale = _closed_up(spans, height, cut.shape[1]), TEXT_HEIGHT / height
    places = (np.searchsorted(columns, spans) * scale).round().astype(int).tolist()

    def black_on_white(picture: Array) -> Array:
        levels = ((picture[window] / light - dark) * (270 / (paper - dark))).clip(0, 255)
        return ink.resized(np.where(kept, levels, 255)[:, columns].astype(np.uint8), scale)

    box = Box(*map(float, (left, top, right, bottom)))
    original = black_on_white(struck) if (struck[window] != grey[window])[kept].any() else None
    return Phrase(box, height, black_on_white(grey), [(a, b) for a, b in places], (before, after), original)


def _light(cut: Array, rows: slice, height: float) -> Array:
    """How bright the paper is in each column, where 1 is usual. A shadow may fall across a word."""
    reach = np.ones((1, round(height) | 1), np.uint8)
    paper = cv2.morphologyEx(cut[rows].max(axis=0, keepdims=True), cv2.MORPH_CLOSE, reach) + 1.0
    return np.asarray((paper / np.median(paper)).clip(0.6, 1.6))


def _ink_and_paper(
    cut: Array, own: Array, inked: Array, box: tuple[slice, slice], height: float
) -> tuple[float, float] | None:
    """The shades of a phrase's own ink and of its ground. None if that is not plain, and lighter."""
    # Only what is close to the letters counts as their ground, since a chip may end just beyond it.
    close = _around(own, 0.2 * height)
    if not (ground := cut[close & ~_around(inked, 0.07 * height)]).size:
        return None
    dark, (dull, paper, bright) = np.percentile(cut[own], 15), np.percentile(ground, [20, 50, 80])
    # Taken the wrong way round, the holes in letters are the blobs, and it is dark above and below them.
    (rows, cols), off = box, round(0.2 * height)
    rim = np.median(cut.take([rows.start - off, rows.stop + off], axis=0, mode="clip")[:, cols])
    is_plain = paper - dark >= max(_LEAST_CONTRAST, 1.8 * (bright - dull))
    return (
        (float(dark), float(paper))
        if is_plain and rim >= (dark + np.percentile(cut[close], 97)) / 2
        else None
    )


def _around(marks: Array, reach: float) -> Array:
    side = 2 * round(reach) + 3
    return np.asarray(cv2.dilate(marks.view(np.uint8), np.ones((side, side), np.uint8)) > 0)


def _spans(lefts: Array, widths: Array) -> list[Span]:
    """The columns of each letter. Blobs that lie over each other are one."""
    spans: list[Span] = []
    for start, width in zip(lefts.tolist(), widths.tolist(), strict=True):
        if spans and spans[-1][1] - start > 0.5 * min(width, spans[-1][1] - spans[-1][0]):
            spans[-1] = spans[-1][0], max(spans[-1][1], start + width)
        else:
            spans.append((start, start + width))
    return spans


def _closed_up(spans: list[Span], height: float, width: int) -> Array:
    """The columns to keep. S p a c e d letters are brought together, or each would be read as a word."""
    starts, ends = np.array(spans).T
    gaps = starts[1:] - ends[:-1]
    kept = np.ones(width, bool)
    if len(gaps) and np.median(gaps) >= 0.33 * height:
        cuts = (np.minimum(gaps, np.median(gaps)) - round(0.12 * height)).clip(0).astype(int)
        for first, cut in zip(ends[:-1] + (gaps - cuts) // 2, cuts, strict=True):
            kept[first : first + cut] = False
    return np.flatnonzero(kept)
