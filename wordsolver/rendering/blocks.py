"""Sets an entry's text for paper, at its true size in points, and pours it into the room that it has."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

import regex

from wordsolver.model.parts import Part
from wordsolver.rendering.drawing import BLACK, Drawing, Font, Placed, Text, column
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.typesetting import width_of

# Items of one height, which go down columns. Lines of a paragraph are too wide to stand side by side.
Block: TypeAlias = Sequence[Drawing]

LEADING = 1.3
_SHORT_COLUMN, _USUAL_COLUMNS = 6, 4  # a short list is not spread over many columns
_COLUMN_GAP = 1.5  # the least, in sizes of the type
_SLACK = 0.01  # points, for rounding


def lines(text: str, font: Font, width: float, part: Part | None = None) -> Iterator[Drawing]:
    """The text in lines that are no wider than `width`. Only a word that is wider still is broken."""

    def measured(line: str) -> float:
        return width_of(line, font.is_bold) * font.size

    rows = [text := printable(text)]
    if measured(text) > width:
        rows = [""]
        for word in text.split():
            pieces = regex.findall(r"\X", word) if measured(word) > width else [word]
            for piece in [f" {pieces[0]}", *pieces[1:]]:
                if rows[-1] and measured(rows[-1] + piece) > width:
                    rows.append("")
                rows[-1] = (rows[-1] + piece).lstrip()
    for row in rows:
        yield Drawing(measured(row), font.size * LEADING, [Text(font.size * 1j, row, font, part)])


def paragraph(text: str, font: Font, width: float, part: Part | None = None) -> list[Drawing]:
    """Centred lines of about the same length, so that the last is not one stray word."""
    rows = list(lines(text, font, width, part)) if text else []
    if len(rows) > 1:
        narrower = min(sum(row.width for row in rows) / len(rows) + 4 * font.size, width)
        if all(width_of(word, font.is_bold) * font.size <= narrower for word in printable(text).split()):
            rows = min(list(lines(text, font, narrower, part)), rows, key=len)
    return [Drawing(width, row.height, [Placed((width - row.width) / 2, row)]) for row in rows]


class Slot:
    """The room for one entry: a page, or a share of one. `size` is that of its ordinary text."""

    def __init__(self, width: float, height: float, size: float) -> None:
        self.width, self.height, self.size = width, height, size
        self.font, self.gap = Font(size, BLACK), 0.8 * size

    def needed(self, blocks: Sequence[Block]) -> float:
        """The height of the blocks, with a gap after each."""
        return sum(len(self._columns(block)[0]) * block[0].height + self.gap for block in blocks if block)

    def poured(self, blocks: Sequence[Block], again: Drawing, is_mirrored: bool) -> list[Drawing]:
        """As many slots as the blocks fill. Each after the first starts with the heading `again`."""
        slots: list[list[Drawing]] = [[]]
        room, fresh = self.height + _SLACK, self.height - again.height - self.gap
        for block in blocks:
            while block:
                needed = self.needed([block]) - self.gap
                # A block is split only if a slot of its own could not hold it.
                if slots[-1] and (room < needed <= fresh or room < block[0].height):
                    slots.append([again])
                    room = fresh
                columns = self._columns(block, max(int(room / block[0].height), 1))
                slots[-1].append(self._side_by_side(columns, is_mirrored))
                room -= slots[-1][-1].height + self.gap
                block = block[sum(map(len, columns)) :]
        return [column(parts, self.gap) for parts in slots]

    def in_rows(self, items: Block, is_mirrored: bool) -> Block:
        """For items that are read across, and not down. Each row of them becomes one item."""
        width = max((item.width for item in items), default=0)
        if not items or width > self.width:
            return items
        gap = _COLUMN_GAP * self.size
        across = min(max(int((self.width + gap) / (width + gap)), 1), len(items))
        padded = [*items, *[Drawing(0, 0, [])] * (-len(items) % across)]
        columns = [[item._replace(width=width)] for item in padded]
        return [
            self._side_by_side(columns[start : start + across], is_mirrored)
            for start in range(0, len(columns), across)
        ]

    def _columns(self, items: Block, most: int | None = None) -> list[Block]:
        """The shortest columns that fit the width.

        No column has more than `most` items. If that leaves too little room, the last items are left out.
        """
        most = most or len(items)
        least = max(
            int(sum(item.width for item in items) / self.width),
            min(math.ceil(len(items) / _USUAL_COLUMNS), _SHORT_COLUMN),
        )
        down = min(least, most)
        while True:
            count = math.ceil(len(items) / down)
            short, longer = divmod(len(items), count)
            even = self._fitting(items, [n * short + min(n, longer) for n in range(count + 1)])
            if len(even) == count:
                return even
            full = self._fitting(items, range(0, len(items) + down, down))
            if len(full) == count or down == most:
                return full
            down = min(down + 1 + down // 50, most)

    def _fitting(self, items: Block, starts: Sequence[int]) -> list[Block]:
        """Cuts the items into columns at `starts`, and keeps as many columns as fit the width."""
        columns: list[Block] = []
        right = 0.0
        for start, stop in pairwise(starts):
            right += max(item.width for item in items[start:stop]) + _COLUMN_GAP * self.size * bool(start)
            if columns and right > self.width:
                break
            columns.append(items[start:stop])
        return columns

    def _side_by_side(self, columns: Sequence[Block], is_mirrored: bool) -> Drawing:
        widths = [max(item.width for item in items) for items in columns]
        spare = self.width - sum(widths)
        gap = min(spare / max(len(columns) - 1, 1), 3.5 * self.size)
        left, marks = (spare - gap * (len(columns) - 1)) / 2, []
        for items, width in zip(columns, widths, strict=True):
            for row, item in enumerate(items):
                x = self.width - left - item.width if is_mirrored else left
                marks.append(Placed(complex(x, row * item.height), item))
            left += width + gap
        return Drawing(self.width, len(columns[0]) * columns[0][0].height, marks)


def listed(slot: Slot, words: Sequence[tuple[str, Part | None]]) -> Block:
    return [line for word, part in words for line in lines(word, slot.font, slot.width, part)]
