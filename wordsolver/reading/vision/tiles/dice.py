"""Reads a die, which may lie any way up."""

from functools import partial

import cv2
import numpy as np

from wordsolver.reading.vision.alphabets import CAPITALS, PAIRS, Alphabet
from wordsolver.reading.vision.letters import SIDE, Array, classify
from wordsolver.reading.vision.tiles.faces import Face, Piece, joined, patch
from wordsolver.reading.vision.tiles.lettering import (
    LEVELS,
    Chances,
    at_each_level,
    named,
    signs_of,
    summed,
)

_SIGNS = signs_of(CAPITALS.plain)
_TILTS = (0, -12, 12)  # degrees: a die sits loosely in its tray
# Each of these is another when it is turned, so makers underline them. They leave N plain.
_UNDERLINED = np.array([letter in "MWNZ" for letter in _SIGNS])
# A set has many faces of the common letters and one of each rare one, in any language.
_USUAL = np.array([1 if letter in "AEINORST" else 0.3 if letter in "JKQXZ" else 0.6 for letter in _SIGNS])


def are_turned(patches: list[Array], alphabet: Alphabet) -> bool:
    """Whether several of these letters read well only when they are turned."""
    upright = named(patches, signs_of(CAPITALS.plain + alphabet.plain)).max(axis=1)
    unread = [each for each, chance in zip(patches, upright, strict=True) if chance < 0.15]
    turned = sum(named([np.rot90(each, turn) for turn in (1, 2, 3)], _SIGNS).max() > 0.6 for each in unread)
    return bool(turned >= max(2, len(patches) / 8))


def read_die(face: Face) -> Chances:
    return at_each_level(face, partial(_read, face, _underlined_turn(face)))


def _read(face: Face, turn: int | None, main: Piece, others: list[Piece]) -> Chances:
    chances = named(_every_way(patch(face.ink, main)), _SIGNS).reshape(len(_TILTS), 4, -1).mean(axis=0)
    # Every turn looks a little like something. As odds, the one that is plain outweighs the others.
    odds = chances / (1.03 - chances) * _USUAL
    if turn is None:
        odds[:, list(_SIGNS).index("Z")] *= 0.1
    else:
        odds[np.ix_(np.arange(4) != turn, _UNDERLINED)] *= 0.002
    best = odds.max(axis=0) + 1e-9
    read = dict(zip(_SIGNS, (best / best.sum() * chances.max()).tolist(), strict=True))
    seconds = [each for each in _beside(face, main, others) if min(each.width, each.height) > face.letter / 4]
    both = joined([main, *seconds[:1]])
    if both.size > 1.1 * face.letter:
        pairs = classify(_every_way(patch(face.ink, both)), PAIRS).max(axis=0)
        pairs[2:] *= 0.5 if seconds else 0.05  # only one die of one set has these
        pairs[0] = max(pairs[0], read["Q"] * bool(seconds))
        read = {text: chance * (1 - min(float(pairs.max()), 0.98)) for text, chance in read.items()}
        return summed([*read.items(), *zip(map(str.upper, PAIRS), pairs.tolist(), strict=True)])
    return read


def _beside(face: Face, main: Piece, others: list[Piece]) -> list[Piece]:
    return [each for each in others if _gap(main, each) < 0.3 * face.letter and each.size < 1.3 * face.letter]


def _underlined_turn(face: Face) -> int | None:
    """An underline is thin and faint, so it is sought at more levels of ink than a letter is."""
    for main, others in map(face.pieces, (*LEVELS, 0.26, 0.74)):
        for piece in _beside(face, main, others) if main else ():
            if main and (turn := _turn_by_underline(main, piece)) is not None:
                return turn
    return None


def _every_way(upright: Array) -> list[Array]:
    """At each tilt, each quarter turn."""
    centre = ((SIDE - 1) / 2,) * 2
    tilted = (
        cv2.warpAffine(upright, cv2.getRotationMatrix2D(centre, tilt, 1), (SIDE, SIDE), borderValue=1)
        for tilt in _TILTS
    )
    return [np.rot90(each, turn) for each in tilted for turn in range(4)]


def _gap(a: Piece, b: Piece) -> int:
    return max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)


def _turn_by_underline(letter: Piece, piece: Piece) -> int | None:
    """How many quarter turns to the left bring `piece` under the letter, if it is a line along one side."""
    across, down = piece.x - letter.x, piece.y - letter.y
    if abs(down) > abs(across):
        turn, length, side, off = 0 if down > 0 else 2, piece.width, letter.width, across
    else:
        turn, length, side, off = 1 if across < 0 else 3, piece.height, letter.height, down
    thickness = piece.mask.sum() / length
    if _gap(letter, piece) < -side / 4 or 2.5 * piece.mask.sum() > letter.mask.sum():
        return None  # a stroke that has come off the letter
    return (
        turn
        if 0.45 * side < length < 1.4 * side and abs(off) < 0.25 * side and thickness < length / 3
        else None
    )
