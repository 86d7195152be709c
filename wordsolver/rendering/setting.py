"""One entry in a slot: how much room its text takes, and how large that lets its grid be.

A grid's pitch is the distance from one cell to the next, in points.
"""

import functools
import math
from collections.abc import Sequence
from itertools import cycle

from wordsolver.errors import InputError
from wordsolver.model.grid import cells_of
from wordsolver.rendering import figures, labels
from wordsolver.rendering.blocks import Block, Slot, lines, paragraph
from wordsolver.rendering.board import BADGE_SIZE, LETTER_SIZE, SWAP_SIZE, Print, draw_board
from wordsolver.rendering.drawing import BLACK, Drawing, Font, column, scaled
from wordsolver.rendering.entries import Entry
from wordsolver.rendering.paper import PageSetup
from wordsolver.rendering.strokes import COLOURS, PITCH, colours_for

# A letter's size as a share of the pitch. Any tighter, and a word's outline would cut its letters.
_LOOSEST, _USUAL, _TIGHTEST = 0.4, 0.56, 0.72
_LARGEST_LETTER = {"search": 22, "strands": 26, "boggle": 36}
_INSET = 1  # points round a grid, for the width of its frame


class Setting:
    def __init__(self, entry: Entry, page: PageSetup) -> None:
        self.entry, self._page = entry, page
        key = entry.key
        self.bookmark = ": ".join(
            filter(None, dict.fromkeys([entry.name, labels.title_label(key.title or "")]))
        )
        self.smallest = math.inf  # the size of the smallest type, once it has been poured
        kinds = {cell for row in cells_of(key.grid).each_row() for cell in row}
        # A cell such as Qu is set smaller than a single letter, and a badge is smaller still.
        self._narrowest = min(labels.font_scale(labels.cell_label(cell)) for cell in kinds)
        badges = [BADGE_SIZE] * any(map(labels.badges, kinds)) + [SWAP_SIZE] * any(
            a.swaps for a in entry.answers
        )
        self._pitch_for_one_point = max([1 / self._narrowest / _TIGHTEST, *(PITCH / size for size in badges)])
        self._text = functools.lru_cache(maxsize=8)(self._set_text)

    def title_font(self, slot: Slot) -> Font:
        return Font(round(slot.size * (1.6 if 9 < slot.size < 16 else 1.25), 1), BLACK, is_bold=True)

    def fits(self, slot: Slot) -> bool:
        """Whether one slot holds all the text, and a grid of a fair size."""
        room = slot.height - slot.needed([block for blocks in self._text(slot) for block in blocks])
        if not self.entry.has_grid:
            return room + slot.gap >= 0
        fair = min(slot.size / _USUAL, 0.7 * self._pitch_in(slot, slot.height))
        return self._pitch_in(slot, room) >= max(fair, self._floor(slot) * self._pitch_for_one_point)

    def letter_size(self, slot: Slot) -> float:
        """The size that suits its grid, in whole points."""
        largest = _LARGEST_LETTER[self.entry.key.game]
        return min(int(self._pitch(slot) * _USUAL), largest) if self.entry.has_grid else largest

    def poured(self, slot: Slot, letter: float) -> list[Drawing]:
        """A drawing for each slot that it fills."""
        entry, (above, below) = self.entry, self._text(slot)
        self.smallest, grid = slot.size, []
        if entry.has_grid:
            floor, pitch = self._floor(slot), self._pitch(slot)
            letter = min(max(letter, floor / self._narrowest), pitch * _TIGHTEST)
            pitch = min(pitch, max(letter / _LOOSEST, floor * self._pitch_for_one_point))
            self.smallest = min(slot.size, pitch / self._pitch_for_one_point)
            if self.smallest < floor - 0.01 and not self._page.may_shrink:
                raise self._too_large()
            colours = cycle(COLOURS) if entry.cards else colours_for(entry.key.game, entry.answers)
            style = Print(letter * PITCH / pitch, self._page.is_black, entry.tag)
            board = draw_board(entry.key.grid, entry.key.game, entry.answers, colours, style)
            grid = [scaled(board, pitch / PITCH, _INSET)]
        if any(item.width > slot.width or item.height > slot.height - 3 * slot.size for item in below[0]):
            raise self._too_large()
        again = column(paragraph(f"{entry.name}, continued", slot.font, slot.width), 0)
        return slot.poured([*above, grid, *below], again, labels.runs_right_to_left(entry.key.grid))

    def _too_large(self) -> InputError:
        rows, cols = self.entry.key.grid.shape
        return InputError(
            f"{self.bookmark}: a grid of {rows} by {cols} does not fit the page in type of "
            f"{self._page.floor} pt or more",
            remedies=self._page.ways_to_more_room(),
        )

    def _floor(self, slot: Slot) -> float:
        return min(self._page.floor, slot.size)

    def _pitch_in(self, slot: Slot, height: float) -> float:
        rows, cols = self.entry.key.grid.shape
        return min((slot.width - 2 * _INSET) / cols, (height - 2 * _INSET) / rows)

    def _pitch(self, slot: Slot) -> float:
        """The largest that leaves room for the text, or else for the heading alone."""
        above, below = self._text(slot)
        if self.fits(slot):
            return self._pitch_in(slot, slot.height - slot.needed([*above, *below]))
        return self._pitch_in(slot, max(slot.height - slot.needed(above), slot.height / 2))

    def _set_text(self, slot: Slot) -> tuple[list[Block], list[Block]]:
        """What goes above the grid, and below it."""
        entry, key, width = self.entry, self.entry.key, slot.width
        font, bold = slot.font, slot.font._replace(is_bold=True)
        has_name = entry.is_numbered and key.title and key.title != entry.name
        name = paragraph(entry.name, font, width) if has_name else []
        tag = entry.tag._replace(role="title", text=key.title) if entry.tag and key.title else None
        title = paragraph(key.title or entry.name, self.title_font(slot), width, tag)
        # Lines of two sizes make one item, unless they are too many to keep together.
        heading = [[column([*name, *title], 0)]] if len(title) < 6 else [name, title]
        below = [self._cards(slot), self._list(slot, entry.words, 0)]
        if entry.missing:
            below += [paragraph("Not found:", bold, width), self._list(slot, entry.missing, len(entry.words))]
        below += [paragraph(note, bold if note in key.cautions else font, width) for note in entry.notes]
        return [*heading, paragraph(entry.instructions, font, width)], below

    def _list(self, slot: Slot, words: Sequence[str], first: int) -> Block:
        """Sorted. Each tag has the word's place before that, so the list reads back as it was."""
        items: list[Drawing] = []
        for place, word in sorted(enumerate(words, first), key=lambda pair: labels.alphabetical(pair[1])):
            tag = self.entry.tag and self.entry.tag._replace(role="word", text=word, place=place)
            items += lines(word, slot.font, slot.width, tag)
        return items

    def _cards(self, slot: Slot) -> Block:
        cards, bold = [], slot.font._replace(is_bold=True)
        pitch = max(
            slot.size * PITCH / LETTER_SIZE / self._narrowest, self._floor(slot) * self._pitch_for_one_point
        )
        for board, name, notes in self._card_parts:
            widest = (slot.width - 2 * _INSET) / board.width if self._page.may_shrink else math.inf
            picture = scaled(board, min(pitch / PITCH, widest), _INSET)
            width = min(max(picture.width, 10 * slot.size), slot.width)
            below = (line for note in notes for line in lines(note, slot.font, width))
            cards.append(column([picture, *lines(name, bold, width), *below], 0))
        height = max((card.height for card in cards), default=0) + slot.gap
        return [card._replace(height=height) for card in cards]

    @functools.cached_property
    def _card_parts(self) -> list[tuple[Drawing, str, list[str]]]:
        entry = self.entry
        parts: list[tuple[Drawing, str, list[str]]] = []
        for answer, colour in zip(entry.cards, cycle(COLOURS)):
            style = Print(LETTER_SIZE, self._page.is_black, None if parts or entry.has_grid else entry.tag)
            parts.append(figures.card_parts(entry.key.grid, answer, colour, style))
        return parts
