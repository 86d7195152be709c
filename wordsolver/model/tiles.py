"""Tiles: cells that carry a bonus or a value, have two faces, or only start or end a word.

A tile is held as its cell's text. The printed form is `E:DL`, `TH:9`, `U|M`, `DE-` or `-ING`, and the
parts combine, as in `-ING:12:DW`. `E(TL)`, `E[3L]` and `U/M` are read too.
"""

import functools
import re
from typing import NamedTuple

from wordsolver.errors import InputError, quoted

MAX_VALUE = 10**6

# For each bonus, what it multiplies the letter and the word by.
BONUSES = {"DL": (2, 1), "TL": (3, 1), "DW": (1, 2), "TW": (1, 3)}
GEM = "GEM"
WILDCARDS = ("?", "*")

_BONUS_SPELLINGS = {"2L": "DL", "3L": "TL", "2W": "DW", "3W": "TW", "2X": "DW", "3X": "TW"}
_SPELLCAST_MARKS = {"$": "DW", "+": "DL", "*": "TL", "!": GEM}
_FROZEN = "#"

# These stay text until a cell needs them, as compiling them would slow every start.
_EXTRA = r"(?:[DT23][LW]|[23]X|GEM|[0-9]{1,7})"
_SUFFIX = rf"(?i::{_EXTRA}|\({_EXTRA}\)|\[{_EXTRA}\])"
_TILE = rf"(?s)([^:(\[]+)((?:{_SUFFIX})*)"


class Tile(NamedTuple):
    """What a cell's text says. `str` gives the printed form."""

    letters: str  # the text without its bonuses and value, such as "E", "U|M" or "DE-"
    faces: tuple[str, ...]  # what it may spell, before folding: one text, or two
    letter_times: int = 1
    word_times: int = 1
    value: int | None = None  # in place of its letters' values
    starts: bool = False  # it can only be a word's first cell
    ends: bool = False
    gem: bool = False

    @property
    def bonuses(self) -> tuple[str, ...]:
        """The names of its letter bonus and its word bonus, where it has them."""
        own = (self.letter_times, 1), (1, self.word_times)
        return tuple(name for name, times in BONUSES.items() if times in own)

    def with_bonus(self, name: str) -> "Tile":
        """With a bonus or a gem, which takes the place of any of the same sort."""
        if name == GEM:
            return self._replace(gem=True)
        letter, word = BONUSES[name]
        return self._replace(letter_times=letter) if letter > 1 else self._replace(word_times=word)

    def __str__(self) -> str:
        value = [] if self.value is None else [str(self.value)]
        return ":".join([self.letters, *value, *self.bonuses, *[GEM] * self.gem])


def tile_of(cell: str) -> Tile:
    """Read a cell in any spelling. A cell that is no tile has its whole text as its one face."""
    return _parse(cell) or Tile(cell, (cell,))


def is_tile(cell: str) -> bool:
    """Whether the text is one cell with more to it than letters."""
    return _parse(cell) is not None


@functools.lru_cache(maxsize=1024)
def printed(cell: str) -> str:
    """A tile in its printed form, and any other cell as it is."""
    return str(_parse(cell) or cell)


def letters_of(cell: str) -> str:
    """The cell without its bonuses and value."""
    tile = _parse(cell)
    return tile.letters if tile and (tile.bonuses or tile.gem or tile.value is not None) else cell


def bonus_named(text: str) -> str | None:
    """`DL`, `TL`, `DW` or `TW` for any spelling of one, such as `3l`; otherwise None."""
    name = _BONUS_SPELLINGS.get(text.upper(), text.upper())
    return name if name in BONUSES else None


def with_bonus(cell: str, bonus: str) -> str:
    """The printed form of a cell with a bonus laid on it."""
    name = GEM if bonus.upper() == GEM else bonus_named(bonus)
    if name is None:
        raise InputError(f"unknown bonus {quoted(bonus)}; choose from {', '.join(BONUSES)}")
    tile = tile_of(cell)
    if not all(map(_is_face, tile.faces)):
        raise InputError(f"the bonus {name} is on {quoted(cell or '#')}, which is no letter")
    return str(tile.with_bonus(name))


def split_tiles(row: str) -> list[str] | None:
    """The cells of an unspaced row with bonuses, such as `jntl(DL)`. None if it has none."""
    if not _has_suffix_mark(row):
        return None
    cells = [printed(cell) for cell in re.findall(rf"(?s).{_SUFFIX}*", row)]
    return cells if any(map(is_tile, cells)) else None


def read_marks(text: str, holes: bool = False) -> list[str]:
    """The cells of a run of letters with SpellCast's marks, such as `as$ild`.

    With `holes`, `#` and `*` keep their usual meanings, a hole and a wildcard.
    """
    cells: list[str] = []
    for part in re.findall(rf"(?s).{_SUFFIX}*", text) if _has_suffix_mark(text) else text:
        is_mark = part in _SPELLCAST_MARKS or part == _FROZEN
        if not is_mark or (holes and part in "#*") or not cells or not _is_face(letters_of(cells[-1])):
            # A frozen letter may have further marks, which no longer matter.
            if not (cells and cells[-1] == _FROZEN and part in "$+!"):
                cells.append(printed(part))
        else:
            cells[-1] = _FROZEN if part == _FROZEN else with_bonus(cells[-1], _SPELLCAST_MARKS[part])
    return cells


@functools.lru_cache(maxsize=1024)
def _parse(cell: str) -> Tile | None:
    if len(cell) < 2 or cell.isalpha():
        return None
    letters, suffixes = cell, ""
    if _has_suffix_mark(cell):
        if not (parts := re.fullmatch(_TILE, cell)):
            return None
        letters, suffixes = parts.groups()
    letters = letters.replace("/", "|")
    starts, ends = letters.endswith("-"), letters.startswith("-")
    faces = tuple(letters[ends : len(letters) - starts].split("|"))
    if len(faces) > 2 or not all(map(_is_face, faces)) or (len(faces) == 2 and set(faces) & set(WILDCARDS)):
        return None
    if faces == (cell,):
        return None
    tile = Tile(letters, faces, starts=starts, ends=ends)
    for extra in re.findall(r"\w+", suffixes.upper()) if suffixes else ():
        if not extra.isdigit():
            tile = tile.with_bonus(bonus_named(extra) or GEM)
        elif int(extra) <= MAX_VALUE:
            tile = tile._replace(value=int(extra))
        else:
            return None
    return tile


def _has_suffix_mark(text: str) -> bool:
    return ":" in text or "(" in text or "[" in text


def _is_face(text: str) -> bool:
    # Digits are left out, so that `12:30` and `1/2` stay the cells that they look like. Only the first
    # character must be a letter, as vowel signs and accents are not.
    return text in WILDCARDS or (text[:1].isalpha() and all(c.isalpha() or not c.isascii() for c in text))
