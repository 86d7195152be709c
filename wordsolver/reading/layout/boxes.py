"""The geometry of printed phrases: which stand in a column, and in what order a person reads them."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wordsolver.reading.layout.vocabulary import topic_of
from wordsolver.reading.page import Box, Token

# These are in heights of the type.
_WIDEST_LEADING = 4.5  # from one line of a column to the next
_IN_LINE = 0.7  # how far the phrases of a column may be from flush or centred
_ALIKE = 1.5  # the ratio of sizes within a column. In a picture, `mouse` is lower than `Mouse`


def height_of(box: Box) -> float:
    return box.bottom - box.top


def middle_value(values: Iterable[float], default: float) -> float:
    """The median, or the lower of two. The `statistics` module is slow to import."""
    ordered = sorted(values)
    return ordered[(len(ordered) - 1) // 2] if ordered else default


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def distance(a: Box, b: Box) -> float:
    return math.hypot(max(a.left - b.right, b.left - a.right, 0), max(a.top - b.bottom, b.top - a.bottom, 0))


def are_level(a: Box, b: Box) -> bool:
    """Whether they stand side by side, with at least half of the lower one's height in common."""
    return 2 * (min(a.bottom, b.bottom) - max(a.top, b.top)) > min(height_of(a), height_of(b))


def in_reading_order(boxes: list[Box]) -> list[int]:
    """The indices of the boxes. Those that stand side by side go from the left, and such bands go down."""
    bands: list[list[int]] = []
    extent = Box(0, 0, 0, 0)
    for at in sorted(range(len(boxes)), key=lambda at: boxes[at].top):
        if bands and are_level(extent, boxes[at]):
            extent = around([extent, boxes[at]])
        else:
            extent = boxes[at]
            bands.append([])
        bands[-1].append(at)
    return [at for band in bands for at in sorted(band, key=lambda at: boxes[at].left)]


def columns_of(tokens: Iterable[Token]) -> list[list[Token]]:
    """The tokens in columns of like phrases, in reading order. A heading such as `Not found:` starts one."""
    columns: list[list[Token]] = []
    growing: list[list[Token]] = []
    for token in sorted(tokens, key=lambda token: token.box.bottom):
        growing = [each for each in growing[-100:] if _is_in_reach(each[-1].box, token.box)]
        fitting = [each for each in growing if _is_under(each[-1].box, token.box)]
        if fitting and not (" " in token.text and topic_of(token.text.partition(":")[0]) == "list"):
            max(fitting, key=lambda each: each[-1].box.bottom).append(token)
        else:
            columns.append([token])
            growing.append(columns[-1])
    return [columns[at] for at in in_reading_order([around(each.box for each in one) for one in columns])]


def gaps_in(tokens: list[Token]) -> Iterator[tuple[Token, Box]]:
    """Where an evenly spaced column skips a line or two: the token above, and where the next would be."""
    pairs = [pair for column in columns_of(tokens) for pair in pairwise(column)]
    steps = [below.box.top - above.box.top for above, below in pairs]
    usual = middle_value(steps, 0)
    if sum(abs(step - usual) < 0.25 * usual for step in steps) < max(2, len(steps) / 2):
        return
    for token in tokens:
        box = token.box
        under = [each.box for each in tokens if each.box.top > box.bottom and _overlap(box, each.box)]
        below = min(under, key=lambda each: each.top, default=box)
        if 1.75 < (below.top - box.top) / usual < 3.3:
            yield token, box._replace(top=box.top + usual, bottom=box.bottom + usual)


def _overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right


def _is_in_reach(above: Box, box: Box) -> bool:
    return box.bottom - above.bottom < _WIDEST_LEADING * _ALIKE * height_of(above)


def _is_under(above: Box, box: Box) -> bool:
    low, high = sorted((height_of(above), height_of(box)))
    left, right = box.left - above.left, box.right - above.right
    is_in_line = min(abs(left), abs(right), abs(left + right) / 2) < _IN_LINE * high
    return (
        is_in_line and high < _ALIKE * low and 0.6 * high < box.bottom - above.bottom < _WIDEST_LEADING * high
    )
