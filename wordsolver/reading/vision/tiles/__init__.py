"""A game's screen, or real dice: finds the board and reads each tile.

finding (where a board may be) -> faces (the ink of one cell) -> lettering or dice, and badges
"""

from typing import NamedTuple

from wordsolver.model.rules import CATALOGUE
from wordsolver.model.tiles import GEM, tile_of
from wordsolver.reading.page import Box, Token
from wordsolver.reading.vision.alphabets import PAIRS
from wordsolver.reading.vision.lattice import Cell
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.tiles.badges import has_gem, read_badge
from wordsolver.reading.vision.tiles.finding import find_sites
from wordsolver.reading.vision.tiles.lettering import Chances, read_value
from wordsolver.reading.vision.tiles.tray import Tray

_WITHOUT_BADGES = ("word-hunt", "strands", "wordament")
_SITES = 3
_SURE = 0.88  # the share of the chances that a reading needs, not to be a doubt
_LEGIBLE = 0.25


class TileBoard(NamedTuple):
    """Cells in the printed form, and their centres in the picture's pixels."""

    rows: list[list[Token]]
    centres: list[list[tuple[float, float]]]


def read_board(rgb: Array, game: str | None = None) -> TileBoard | None:
    """The board in a picture. Unless a game is named, letters with no tiles under them are not one."""
    trays = (Tray(rgb, site) for site in find_sites(rgb)[:_SITES])
    tray = max(filter(Tray.is_board, trays), key=Tray.merit, default=None)
    if tray is None or not (game or tray.tiled):
        return None
    centres = [[tray.centre((row, col)) for col in tray.cols] for row in tray.rows]
    return TileBoard([[_token(tray, (row, col), game) for col in tray.cols] for row in tray.rows], centres)


def _token(tray: Tray, cell: Cell, game: str | None) -> Token:
    (left, top), (right, bottom) = (tray.centre((cell[0] + off, cell[1] + off)) for off in (-0.5, 0.5))
    box = Box(left, top, right, bottom)
    if not tray.has_letter(cell):
        return Token("", box, others=("?",) if tray.may_hide_letter(cell) else ())
    face = tray.face(cell)
    letters = _ranked(tray.reading(cell))
    bonuses = [""] if tray.turned or game in _WITHOUT_BADGES else _ranked(read_badge(face, game))
    extras = [GEM] if game in (None, "spellcast") and not tray.turned and has_gem(face) else []
    value = None
    if game in (None, "wordament") and (len(letters[0]) > 1 or game):
        value = read_value(face)
        if value and value != dict(CATALOGUE["wordament"].rules.values).get(letters[0].lower()):
            extras.append(str(value))
    # Few tiles have several letters. Without the value that Wordament prints, it may be a W read as VV.
    if len(letters) == 1 and len(letters[0]) > 1 and not value and letters[0].title() not in PAIRS:
        letters.append(letters[0].strip("-")[0])
    readings = [(text, bonuses[0]) for text in letters] + [(letters[0], bonus) for bonus in bonuses[1:]]
    text, *others = (str(tile_of(":".join(filter(None, [*each, *extras])))) for each in readings)
    return Token(text, box, others=tuple(others))


def _ranked(chances: Chances) -> list[str]:
    """The likeliest reading, followed by its rivals if it is in doubt."""
    best, *others = sorted(chances, key=lambda text: -chances[text])
    if chances[best] > max(_LEGIBLE, _SURE * sum(chances.values())):
        return [best]
    return [best, *others[:1], *(text for text in others[1:3] if chances[text] > chances[best] / 20)]
