"""One entry in a slot: how much room its text takes, and how large that lets its grid be.

A grid's pitch is the distance from one cell to the next, in points.
"""

import functools
import math
from collections.abc import Sequence
from itertools import cycle

from wordsolver.errors import InputError
from wordsolver.model.grid import cells_of
from wordsolver.model.parts import Part
from wordsolver.rendering import figures, labels
from wordsolver.rendering.blocks import Block, Slot, lines, listed, paragraph
from wordsolver.rendering.board import BADGE_SIZE, LETTER_SIZE, SWAP_SIZE, Print, draw_board
from wordsolver.rendering.drawing import BLACK, Drawing, Font, column, scaled
from wordsolver.rendering.entries import BookEntry
from wordsolver.rendering.paper import PageSetup
from wordsolver.rendering.strokes import COLOURS, PITCH, colours_for
from wordsolver.rendering.typesetting import width_of

# A letter's size as a share of the pitch. Any tighter, and a word's outline would cut its letters.
_USUAL, _TIGHTEST = 0.56, 0.75
_SPREAD = 1.4  # how much wider than usual the letters of a small grid may stand
_LARGEST_LETTER = {"search": 22, "strands": 26, "boggle": 36}
_BORDER = 1 / 16  # of the pitch: room round a grid for the width of its frame


class Setting:
    """Measures an entry for any slot that is tried, and draws it for the one that is chosen."""

    def __init__(self, entry: BookEntry, page: PageSetup) -> None:
        self.entry, self._page = entry, page
        key = entry.key
        self.bookmark = ": ".join(
            filter(None, dict.fromkeys([entry.name, labels.title_label(key.title or "")]))
        )
        self.smallest = math.inf  # the size of the smallest type, once it has been poured
        kinds = {cell for row in cells_of(key.grid).each_row() for cell in row}
        # A wide cell, such as Qu or a Tamil syllable, needs more room round letters of the same size.
        widest = max(0.5, *(width_of(labels.cell_label(cell), False) for cell in kinds))
        self._usual, self._tightest = min(_USUAL, 0.8 / widest), min(_TIGHTEST, 0.9 / widest)
        self._card_letter = min(LETTER_SIZE, 0.62 * PITCH / widest)  # which must fit inside a ring
        badges = [BADGE_SIZE] * any(map(labels.badges, kinds)) + [SWAP_SIZE] * any(
            a.swaps for a in entry.answers
        )
        self._pitch_for_one_point = max([1 / self._tightest, *(PITCH / size for size in badges)])
        self._words, self._missing = (
            self._sorted(entry.words, 0),
            self._sorted(entry.missing, len(entry.words)),
        )
        self._text = functools.lru_cache(maxsize=2)(self._set_text)

    def title_font(self, slot: Slot) -> Font:
        return Font(round(slot.size * (1.6 if 9 < slot.size < 16 else 1.25), 1), BLACK, is_bold=True)

    def fits(self, slot: Slot) -> bool:
        """Whether one slot holds all the text, and a grid of a fair size."""
        if len(self._words) * slot.size**2 > slot.width * slot.height:  # spares setting a hopeless list
            return False
        room = slot.height - slot.needed([block for blocks in self._text(slot) for block in blocks])
        if not self.entry.has_grid:
            return room + slot.gap >= 0
        fair = min(slot.size / self._usual, 0.7 * self._pitch_in(slot, slot.height))
        return self._pitch_in(slot, room) >= max(fair, self._floor(slot) * self._pitch_for_one_point)

    def letter_size(self, slot: Slot) -> float:
        """The size that suits its grid, in whole points."""
        largest = _LARGEST_LETTER[self.entry.key.game]
        return min(int(self._pitch(slot) * self._usual), largest) if self.entry.has_grid else largest

    def poured(self, slot: Slot, letter: float) -> list[Drawing]:
        """A drawing for each slot that it fills."""
        entry, (above, below) = self.entry, self._text(slot)
        self.smallest, grid = slot.size, []
        if entry.has_grid:
            floor, pitch = self._floor(slot), self._pitch(slot)
            letter = min(max(letter, floor), pitch * self._tightest)
            pitch = min(pitch, max(letter / self._usual * _SPREAD, floor * self._pitch_for_one_point))
            self.smallest = min(slot.size, pitch / self._pitch_for_one_point)
            if self.smallest < floor - 0.01 and not self._page.may_shrink:
                raise self._too_large(self.smallest / floor)
            colours = cycle(COLOURS) if entry.cards else colours_for(entry.key.game, entry.answers)
            style = Print(letter * PITCH / pitch, self._page.is_black, entry.tag)
            board = draw_board(entry.key.grid, entry.key.game, entry.answers, colours, style)
            grid = [scaled(board, pitch / PITCH, _BORDER * pitch)]
        if any(item.width > slot.width or item.height > slot.height - 3 * slot.size for item in below[0]):
            raise self._too_large()
        again = column(paragraph(f"{entry.name}, continued", slot.font, slot.width), 0)
        return slot.poured([*above, grid, *below], again, labels.runs_right_to_left(entry.key.grid))

    def _too_large(self, share: float = 0) -> InputError:
        """`share` is how much of the grid's length would fit, if that is known."""
        rows, cols = self.entry.key.grid.shape
        most = int(rows * share), int(cols * share)
        return InputError(
            f"{self.bookmark}: a grid of {rows} by {cols} does not fit the page in type of "
            f"{self._page.floor} pt or more" + f", which allows {most[0]} by {most[1]}" * all(most),
            remedies=self._page.ways_to_more_room(),
        )

    def _floor(self, slot: Slot) -> float:
        return min(self._page.floor, slot.size)

    def _pitch_in(self, slot: Slot, height: float) -> float:
        rows, cols = self.entry.key.grid.shape
        return min(slot.width / (cols + 2 * _BORDER), height / (rows + 2 * _BORDER))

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
        below = [self._cards(slot), listed(slot, self._words)]
        if entry.missing:
            below += [paragraph("Not found:", bold, width), listed(slot, self._missing)]
        below += [paragraph(note, bold if note in key.cautions else font, width) for note in entry.notes]
        return [*heading, paragraph(entry.instructions, font, width)], below

    def _sorted(self, words: Sequence[str], first: int) -> list[tuple[str, Part | None]]:
        """Each word's tag has its place before the sorting, so the list reads back as it was."""
        tag = self.entry.tag
        in_order = sorted(enumerate(words, first), key=lambda pair: labels.alphabetical(pair[1]))
        return [(word, tag and tag._replace(role="word", text=word, place=at)) for at, word in in_order]

    def _cards(self, slot: Slot) -> Block:
        cards, bold = [], slot.font._replace(is_bold=True)
        pitch = max(slot.size * PITCH / self._card_letter, self._floor(slot) * self._pitch_for_one_point)
        for board, name, notes in self._card_parts:
            widest = (slot.width - 0.01) / (board.width / PITCH + 2 * _BORDER)
            own = min(pitch, widest) if self._page.may_shrink else pitch
            picture = scaled(board, own / PITCH, _BORDER * own)
            width = min(max(picture.width, 10 * slot.size), slot.width)
            below = (line for note in notes for line in lines(note, slot.font, width))
            cards.append(column([picture, *lines(name, bold, width), *below], 0))
        height = max((card.height for card in cards), default=0) + slot.gap
        is_mirrored = labels.runs_right_to_left(self.entry.key.grid)
        return slot.in_rows([card._replace(height=height) for card in cards], is_mirrored)

    @functools.cached_property
    def _card_parts(self) -> list[tuple[Drawing, str, list[str]]]:
        entry = self.entry
        parts: list[tuple[Drawing, str, list[str]]] = []
        for answer, colour in zip(entry.cards, cycle(COLOURS)):
            style = Print(
                self._card_letter, self._page.is_black, None if parts or entry.has_grid else entry.tag
            )
            parts.append(figures.card_parts(entry.key.grid, answer, colour, style))
        return parts
