"""Reads upright text on a tile: one letter, or `TH`, `U/M`, `DE-` and `-ING`, and the value in its corner."""

import itertools
import math
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from wordsolver.reading.vision.alphabets import ALPHABETS, CAPITALS, Alphabet
from wordsolver.reading.vision.letters import Array, classify
from wordsolver.reading.vision.tiles.faces import (
    MIDDLE,
    PITCH,
    Face,
    Piece,
    joined,
    patch,
    piece_of,
    pieces_of,
)

# How likely each text is. What the chances lack of 1 is for anything that is no text.
Chances: TypeAlias = dict[str, float]
# For each text that may be read, the letters of the model that may stand for it.
Signs: TypeAlias = Mapping[str, str]

LEVELS = (0.5, 0.36, 0.66)  # of ink: thin strokes need a low one, and letters that touch a high one
_LOOKALIKES = {"I": "Il1", "O": "O0", "0": "O0", "1": "Il1", "l": "Il1"}
_CERTAIN = 0.97  # so that no other level of ink need be tried
_CUT = 0.3  # what a reading pays for cutting through ink


def signs_of(texts: str) -> Signs:
    return {text: _LOOKALIKES.get(text, text) for text in texts}


_DIGITS = signs_of(string.digits)
_AFTER_CAPITAL = signs_of(CAPITALS.plain + "hernu")  # as in the faces Qu, Th and An


def named(patches: Sequence[Array], signs: Signs) -> Array:
    """For each patch, the chance of each of `signs`."""
    starts = np.cumsum([0, *map(len, signs.values())])[:-1]
    return np.asarray(np.add.reduceat(classify(patches, "".join(signs.values())), starts, axis=1))


def alphabet_of(patches: Sequence[Array]) -> Alphabet:
    """The alphabet that fits these letters best. Nearly all boards are in Latin capitals."""

    alphabets = [each for each in ALPHABETS if each.script != "digits"]
    signs = signs_of("".join(each.plain for each in alphabets))
    chances = dict(zip(signs, named(patches, signs).T, strict=True))

    def fit(alphabet: Alphabet) -> float:
        best = np.max([chances[letter] for letter in alphabet.plain], axis=0)
        return float(np.log(best + 0.02).mean()) + 0.3 * (alphabet is CAPITALS)

    return max(alphabets, key=fit)


def summed(parts: Iterable[tuple[str, float]]) -> Chances:
    chances: Chances = {}
    for text, chance in parts:
        chances[text] = chances.get(text, 0) + chance
    return chances


def at_each_level(face: Face, read: Callable[[Piece, list[Piece]], Chances]) -> Chances:
    """The mean of what `read` makes of a face's main piece and the others. It is empty if there is none."""
    readings = []
    faint, _ = face.pieces(min(LEVELS))
    for main, others in map(face.pieces, LEVELS):
        if main:
            readings.append(read(main, others))
            # What glare leaves of an E is a plain L.
            is_whole = len(readings) == 1 and not (faint and faint.mask.sum() > 1.25 * main.mask.sum())
            if is_whole and any(len(text) == 1 and chance > _CERTAIN for text, chance in readings[0].items()):
                return readings[0]
    weight = 1 / max(len(readings), 2)
    return summed((text, chance * weight) for reading in readings for text, chance in reading.items())


def read_upright(face: Face, alphabet: Alphabet) -> Chances:
    signs = signs_of(alphabet.plain + alphabet.rare)
    return at_each_level(face, lambda main, others: _read_line(face.ink, _line_through(main, others), signs))


def _line_through(main: Piece, others: list[Piece]) -> list[Piece]:
    """The pieces on the line of `main`, each with its accent. Values and gems lie above it or below."""
    height = main.height

    def is_level(piece: Piece) -> bool:
        if _is_dash(piece, height):
            return abs(piece.y - main.y) < 0.25 * height
        first, second = sorted((main, piece), key=lambda each: each.x)
        # With its tail, a Q may be nearly twice as tall as its u.
        if 0.5 < second.height / first.height < 0.7 and abs(piece.y - main.y) < 0.15 * first.height:
            return True
        return 0.6 * height < piece.height < 1.5 * height and abs(piece.y - main.y) < 0.27 * height

    line = [main]
    for piece in sorted(filter(is_level, others), key=lambda piece: abs(piece.x - main.x)):
        gap = max(piece.left - line[-1].right, line[0].left - piece.right)
        if gap < 0.45 * height and abs(piece.x - MIDDLE) < 0.46 * PITCH:
            line = sorted([*line, piece], key=lambda piece: piece.x)
    if len(line) > 1:
        return line
    accents = [
        piece
        for piece in others
        if -2 < main.top - piece.bottom < 0.4 * height
        and piece.height < 0.38 * height
        and piece.y > MIDDLE - PITCH / 2  # or it is on the tile above
        and abs(piece.x - main.x) < 0.3 * height
    ]
    return [joined([main, *accents])]


def _is_dash(piece: Piece, height: int) -> bool:
    return piece.height < 0.28 * height and piece.width > max(1.3 * piece.height, 0.18 * height)


def _is_slash(piece: Piece) -> bool:
    ys, xs = np.nonzero(piece.mask)
    return piece.width > 2 and piece.height > 2 and np.corrcoef(xs, ys)[0, 1] < -0.7


def _read_line(ink: Array, line: list[Piece], signs: Signs) -> Chances:
    height = max(piece.height for piece in line)
    if "Ы" in signs:  # which is in two pieces
        line = [joined(line)]
    parts = []
    for at, piece in enumerate(line):
        if len(line) > 1 and at in (0, len(line) - 1) and _is_dash(piece, height):
            parts.append({"-": 1.0})
        elif 0 < at < len(line) - 1 and _is_slash(piece):
            parts.append({"|": 1.0})
        else:
            parts.append(read_run(ink, piece, _AFTER_CAPITAL if at and "A" in signs else signs))
    return summed(
        (text.upper() if len(text) > 1 else text, chance) for text, chance in _product(parts).items()
    )


def read_run(ink: Array, piece: Piece, signs: Signs, cuts: int = 2) -> Chances:
    """A piece as one sign, or, if it is wide and reads badly, as several that touch."""
    whole = _likeliest(dict(zip(signs, named([patch(ink, piece)], signs)[0].tolist(), strict=True)))
    if piece.width > 1.55 * piece.height:
        whole = {text: chance / 10 for text, chance in whole.items()}
    readings = [whole]
    if cuts and piece.width > piece.height and max(whole.values()) < 0.5:
        for first, rest in halves(ink, piece):
            pair = _product([read_run(ink, first, signs, 0), read_run(ink, rest, signs, cuts - 1)])
            readings.append({text: chance * _CUT for text, chance in pair.items()})
    return max(readings, key=lambda reading: max(reading.values()))


def halves(ink: Array, piece: Piece) -> list[tuple[Piece, Piece]]:
    """Ways to cut a piece in two, at the columns that hold least ink."""
    weights = (ink * piece.mask).sum(axis=0)
    margin = max(2, piece.height // 4)
    cuts: list[int] = []
    for x in sorted(range(piece.left + margin, piece.right - margin), key=lambda x: weights[x]):
        if len(cuts) < 4 and all(abs(x - cut) > margin * 0.7 for cut in cuts):
            cuts.append(x)
    columns = np.arange(ink.shape[1])
    return [(piece_of(piece.mask & (columns < x)), piece_of(piece.mask & (columns > x))) for x in cuts]


def read_value(face: Face) -> int | None:
    """The number in the top left corner, if it is plain to read."""
    main, _ = face.pieces(LEVELS[0])
    digits = [
        piece
        for piece in pieces_of(face.ink, LEVELS[0])
        if main
        and 0.09 * PITCH < piece.height < 0.25 * PITCH
        and MIDDLE - PITCH / 2 < piece.left < piece.right < MIDDLE
        and MIDDLE - PITCH / 2 < piece.top < piece.y < min(main.top, MIDDLE - PITCH / 5)
    ]
    if not 0 < len(digits) < 3:
        return None
    chances = _product([read_run(face.ink, piece, _DIGITS, 1) for piece in sorted(digits, key=lambda d: d.x)])
    best = max(chances, key=chances.__getitem__)
    return int(best) if chances[best] > max(0.25, 0.9 * sum(chances.values())) else None


def _product(parts: list[Chances]) -> Chances:
    texts: Chances = {"": 1.0}
    for part in parts:
        pairs = itertools.product(texts.items(), part.items())
        texts = _likeliest(
            {start + end: math.prod((first, second)) for (start, first), (end, second) in pairs}
        )
    return texts


def _likeliest(chances: Chances) -> Chances:
    return dict(sorted(chances.items(), key=lambda each: -each[1])[:5])
