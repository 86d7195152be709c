"""Finds the pieces of running text on a level picture, and cuts each out as black on white."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.page import Box
from wordsolver.reading.vision import ink
from wordsolver.reading.vision.letters import Array

TEXT_HEIGHT = 26  # of the tall letters in a cut-out
_GAP = 1.15  # between the letters of one phrase, at most, in their heights


class Phrase(NamedTuple):
    box: Box
    height: float  # of its tall letters
    picture: Array
    glyphs: list[Array]  # cut-outs of its letters, as far as they stand apart
    spans: list[tuple[int, int]]  # the columns of `picture` that each glyph takes
    is_touched: bool  # by other ink at an end, which may have swallowed a letter

    def glyphs_between(self, left: int, right: int) -> list[Array]:
        pairs = zip(self.glyphs, self.spans, strict=True)
        return [glyph for glyph, (start, end) in pairs if left - 3 <= (start + end) / 2 <= right + 3]


def find_phrases(grey: Array, least: float, most: float, outside: Array | None = None) -> list[Phrase]:
    """Dark or light text of a height between `least` and `most`, where `outside` is not 0."""
    found = []
    for picture in (smooth := ink.smoothed(grey), ~smooth):
        marks = ink.without_rules(ink.ink_of(picture, most * 0.7, 0.42), most * 1.5)
        blobs = ink.blobs_of(marks if outside is None else marks & outside)
        _, _, widths, heights = blobs.boxes.T
        blobs = blobs.only((heights >= least * 0.7) & (heights <= most) & (widths < 12 * heights))
        for line in lines_of(blobs.boxes, _GAP):
            if _is_straight(blobs.boxes[line]) and (phrase := _cut_out(picture, blobs.only(line), least)):
                found.append(phrase)
    return found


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


def _is_straight(boxes: Array) -> bool:
    """Whether most letters stand on the same line as the next, as the specks of a texture do not."""
    bottoms, height = boxes[:, 1] + boxes[:, 3], boxes[:, 3].max()
    steps = np.minimum(abs(np.diff(bottoms)), abs(np.diff(boxes[:, 1])))
    return bool((steps > 0.1 * height + 0.5).sum() <= 0.6 * len(boxes))


def _cut_out(grey: Array, blobs: ink.Blobs, least: float) -> Phrase | None:
    """None if the blobs are not dark text on a plain ground."""
    boxes = blobs.boxes
    height = float(np.percentile(boxes[:, 3], 80))
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    if height < least or right - left < 1.5 * height or bottom - top > 1.7 * height + 0.06 * (right - left):
        return None
    margin = round(0.4 * height)
    window = (
        slice(max(top - margin, 0), bottom + margin),
        slice(max(left - 2 * margin, 0), right + 2 * margin),
    )
    cut, labels = grey[window], blobs.labels[window]
    own = np.isin(labels, blobs.numbers)
    if np.count_nonzero(labels) > 1.8 * own.sum() + 0.3 * height**2:
        return None
    reach = np.ones((round(height / 10) * 2 + 3,) * 2, np.uint8)
    ground = cut[cv2.dilate((labels > 0).view(np.uint8), reach) == 0]
    if not ground.size:
        return None
    dark, (dull, paper, light) = np.percentile(cut[own], 15), np.percentile(ground, [15, 50, 85])
    # Taken the wrong way round, the gaps between letters are the blobs, on a ground as dark as they are.
    rim = np.median(np.concatenate([cut[0], cut[-1]]))
    if paper - dark < max(20, 1.8 * (light - dull)) or rim < (dark + np.percentile(cut, 97)) / 2:
        return None

    # Accents and commas lie within the window. What crosses its edge is a rule, a drawing or the next line.
    edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    kept = own | ((labels > 0) & ~np.isin(labels, edge))
    shades = ((cut - dark) * (270 / (paper - dark))).clip(0, 255).astype(np.uint8)
    shades[cv2.dilate(kept.view(np.uint8), reach) == 0] = 255
    shades[(labels > 0) & ~kept] = 255
    spans = _spans(boxes[:, 0] - window[1].start, boxes[:, 2])
    glyphs = [_glyph(shades[:, start:end], kept[:, start:end]) for start, end in spans]
    if _starts_with_tick_box(glyphs[0], spans, height):
        shades[:, : spans[1][0] - 1] = 255
        glyphs, spans = glyphs[1:], spans[1:]
    shades, spans = _closed_up(shades, spans, height)
    scale = TEXT_HEIGHT / height
    spans = [(round(start * scale), round(end * scale)) for start, end in spans]
    box = Box(*map(float, (left, top, right, bottom)))
    is_touched = bool(((labels > 0) & ~kept)[margin:-margin].any())
    return Phrase(box, height, ink.resized(shades, scale), glyphs, spans, is_touched)


def _spans(lefts: Array, widths: Array) -> list[tuple[int, int]]:
    """The columns of each letter. Blobs that lie over each other are one."""
    spans: list[tuple[int, int]] = []
    for start, width in zip(lefts.tolist(), widths.tolist(), strict=True):
        if spans and spans[-1][1] - start > 0.5 * min(width, spans[-1][1] - spans[-1][0]):
            spans[-1] = spans[-1][0], max(spans[-1][1], start + width)
        else:
            spans.append((start, start + width))
    return spans


def _glyph(shades: Array, marks: Array) -> Array:
    rows = np.flatnonzero(marks.any(axis=1))
    return shades[rows[0] : rows[-1] + 1]


def _starts_with_tick_box(first: Array, spans: list[tuple[int, int]], height: float) -> bool:
    """A square or a ring, empty or filled, that stands a space before the letters."""
    gaps = [after[0] - before[1] for before, after in pairwise(spans)]
    if not gaps or not 0.75 < first.shape[0] / first.shape[1] < 1.33:
        return False
    is_apart = gaps[0] > max(0.22 * height, 1.7 * np.median(gaps[1:] or 0))
    fifths = cv2.resize(first, (5, 5), interpolation=cv2.INTER_AREA)
    return bool(is_apart and fifths[[0, 2, 2, 4], [2, 0, 4, 2]].max() < 200 and np.ptp(fifths[1:4, 2]) < 110)


def _closed_up(
    shades: Array, spans: list[tuple[int, int]], height: float
) -> tuple[Array, list[tuple[int, int]]]:
    """S p a c e d letters brought together, or they would be read as words of one letter."""
    starts, ends = np.array(spans).T
    gaps = starts[1:] - ends[:-1]
    if not len(gaps) or np.median(gaps) < 0.33 * height:
        return shades, spans
    cuts = np.minimum(gaps - round(0.12 * height), np.median(gaps) - round(0.12 * height)).clip(0).astype(int)
    firsts = ends[:-1] + (gaps - cuts) // 2
    columns = np.concatenate([np.arange(first, first + cut) for first, cut in zip(firsts, cuts, strict=True)])
    moved = np.concatenate([[0], cuts.cumsum()])
    return np.delete(shades, columns, axis=1), list(zip(starts - moved, ends - moved, strict=True))
