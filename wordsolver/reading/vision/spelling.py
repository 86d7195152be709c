"""Reads a printed word with the letter model, as the line of the grid that it looks most like.

Letters may touch or fall apart, so every likely way to divide the print into letters is tried. Dynamic
programming finds the best division and the best line together.
"""

from itertools import pairwise

import numpy as np

from wordsolver.reading.vision.agreement import DIRECTIONS, Lines
from wordsolver.reading.vision.alphabets import ALPHABETS
from wordsolver.reading.vision.letters import Array, classify, patch_of
from wordsolver.reading.vision.phrases import TEXT_HEIGHT, Phrase, Span, glyph_of

_PIECES = 3  # that one letter may be made of
_JOINING = 0.15  # the weight of a letter that is made of two blobs
_LEAST_CHANCE = 0.02  # of each letter


def spelled_by(phrase: Phrase, lines: Lines) -> tuple[str, float]:
    """The word of the grid that the print shows, and the mean chance of its letters. '' if there is none."""
    grid, (letters, spans, weights) = lines.grid, _possible_letters(phrase)
    pieces = letters[-1][1]
    if pieces < 3 or len(phrase.spans) > max(grid.filled.shape) + 3:
        return "", 0
    looks = chances_of(phrase, spans, lines) * weights
    read = grid.chances.argmax(axis=2)

    # For the first so many pieces: the chance and the length of the best line that ends at each cell, in
    # each direction.
    best = np.zeros((pieces + 1, len(DIRECTIONS), *read.shape))
    lengths = np.zeros(best.shape, int)
    for (start, end), look in zip(letters, looks, strict=True):
        # If print and cell together point to another letter, it is the cell that was misread.
        fits = grid.filled & (look[read] > _LEAST_CHANCE) & ((grid.chances * look).argmax(axis=2) == read)
        chances = (_stepped(best[start]) if start else 1) * np.where(fits, look[read], 0)
        lengths[end] = np.where(chances > best[end], _stepped(lengths[start]) + 1, lengths[end])
        best[end] = np.maximum(best[end], chances)
    way, row, col = map(int, np.unravel_index(best[-1].argmax(), best[-1].shape))
    chance, length, (down, across) = best[-1].max(), lengths[-1, way, row, col], DIRECTIONS[way]
    # A short word is in most grids by chance, so its letters must be plainer than a long one's.
    if length < 3 or chance < 0.3 ** (length - 2):
        return "", 0
    path = [(row - n * down, col - n * across) for n in reversed(range(length))]
    return "".join(lines.spelling(path)), float(chance ** (1 / length))


def chances_of(phrase: Phrase, spans: list[Span], lines: Lines) -> Array:
    """How much the print in each span looks like each of the grid's letters, in any case.

    A strike hides whether a letter has a bar, as E has and C has not. So it is read both with and without.
    """
    pictures = [each for each in (phrase.picture, phrase.struck) if each is not None]
    patches = [patch_of(glyph_of(picture, span), TEXT_HEIGHT) for picture in pictures for span in spans]
    letters = lines.grid.letters
    others = [letter.swapcase() if len(letter.swapcase()) == 1 else letter for letter in letters]
    chances = (
        classify(patches, [*letters, *others]).reshape(len(pictures), len(spans), 2, -1).max(axis=(0, 2))
    )
    alike = np.array(
        [lines.same_as(letter) | (lines.same_as("I") & (letter == "L")) for letter in lines.letters]
    )
    return np.asarray(
        (chances @ (alike | alike.T if _has_small_letters(phrase) else alike & alike.T)).clip(max=1)
    )


def latin_letters(phrase: Phrase) -> list[str]:
    """The letters that the letter model alone sees, with their accents. One that is not clear is ?."""
    letters = "".join(each.plain + each.rare for each in ALPHABETS if each.script == "Latin")
    ranges, spans, weights = _possible_letters(phrase)
    looks = classify([patch_of(glyph_of(phrase.picture, span), TEXT_HEIGHT) for span in spans], letters)
    best: dict[int, tuple[float, list[str]]] = {0: (1, [])}  # for the first so many pieces
    for (start, end), look in zip(ranges, looks * weights, strict=True):
        chance, read = best[start]
        letter = letters[look.argmax()] if look.max() > 0.1 else "?"
        best[end] = max(best.get(end, (-1, [])), (chance * float(look.max()), [*read, letter]))
    return best[max(best)][1]


def _possible_letters(phrase: Phrase) -> tuple[list[Span], list[Span], Array]:
    """The runs of pieces that may be one letter: as ranges of pieces, as columns, and a weight for each."""
    pieces = _pieces(phrase)
    ranges = [
        (start, end)
        for end in range(1, len(pieces) + 1)
        for start in range(max(end - _PIECES, 0), end)
        if start == end - 1 or pieces[end - 1][1] - pieces[start][0] < 1.6 * TEXT_HEIGHT
    ]
    # The model overlooks a thin neighbour, and would read IN as N. So blobs are joined only if they must be.
    firsts = {start for start, _ in phrase.spans}
    joins = [sum(piece[0] in firsts for piece in pieces[start + 1 : end]) for start, end in ranges]
    spans = [(pieces[start][0], pieces[end - 1][1]) for start, end in ranges]
    return ranges, spans, _JOINING ** np.array(joins)[:, None]


def _has_small_letters(phrase: Phrase) -> bool:
    """If so, a plain stroke may be a capital I or a small l."""
    return min(map(len, phrase.glyphs)) < 0.85 * TEXT_HEIGHT


def _pieces(phrase: Phrase) -> list[Span]:
    """The spans, with each wide one cut where its ink is thinnest, in case it is letters that touch."""
    weights = (255 - phrase.picture).sum(axis=0)
    margin = TEXT_HEIGHT // 5
    pieces: list[Span] = []
    for start, end in phrase.spans:
        cuts = [start, end]
        for x in sorted(range(start, end), key=lambda x: weights[x]):
            is_thin = weights[x] <= weights[max(x - 2, 0) : x + 3].min() and weights[x] < 90 * TEXT_HEIGHT
            if end - start > 0.8 * TEXT_HEIGHT and is_thin and all(abs(x - cut) >= margin for cut in cuts):
                cuts.append(x)
        pieces += pairwise(sorted(cuts[: 2 + 2 * (end - start) // TEXT_HEIGHT]))
    return pieces


def _stepped(values: Array) -> Array:
    """For each direction, each cell gets the value of the cell before it, or 0 at the grid's edge."""
    _, rows, cols = values.shape
    padded = np.pad(values, [(0, 0), (1, 1), (1, 1)])
    return np.array(
        [padded[n, 1 - down :, 1 - across :][:rows, :cols] for n, (down, across) in enumerate(DIRECTIONS)]
    )
