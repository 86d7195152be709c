"""Names a grid's letters together. They have one alphabet and typeface, so each helps to read the others."""

from collections.abc import Sequence
from string import ascii_letters

import cv2
import numpy as np

from wordsolver.reading.vision.alphabets import ALPHABETS, Alphabet, parts
from wordsolver.reading.vision.letters import SIDE, Array, log_chances

# How likely a letter is beside a plain one of the grid's alphabet, until the grid shows that it uses it.
_RARE = 0.05
_STRAY = 0.002
_STROKES_AND_RINGS = "Il10"  # only their alphabet tells these from each other and from O


def alphabet_of(outputs: Array) -> Alphabet:
    """The one that explains the most cells. Of equals, the first."""

    def fit(alphabet: Alphabet) -> float:
        chances = np.exp(log_chances(outputs, alphabet.plain + alphabet.rare))
        chances[:, len(alphabet.plain) :] *= _RARE
        return float(np.log(chances.max(axis=1) + 0.01).mean()) - 0.005 * ALPHABETS.index(alphabet)

    return max(ALPHABETS, key=fit)


def script_of(outputs: Array) -> str:
    """The script of some running text. Drawings and specks fit none, and are left to the Latin one."""
    alphabet = alphabet_of(outputs)
    letters = "".join(each.plain for each in ALPHABETS if each.script == alphabet.script)
    is_clear, is_latin = (
        log_chances(outputs, each).max(axis=1) > np.log(0.8) for each in (letters, ascii_letters)
    )
    return alphabet.script if is_clear.mean() > 0.5 and (is_clear & ~is_latin).sum() > 3 else "Latin"


def _priors(outputs: Array, alphabet: Alphabet) -> dict[str, float]:
    """The letters that a cell may be, one for each look. Digits and the other case may be mixed in."""

    def uses(letters: str) -> Array:
        return np.asarray((log_chances(outputs, letters) > np.log(0.9)).sum(axis=0))

    priors = {parts(letter): (letter, 1.0) for letter in alphabet.plain}
    counts = uses(alphabet.rare) if alphabet.rare else np.zeros(0)
    for letter, count in zip(alphabet.rare, counts, strict=True):
        priors.setdefault(parts(letter), (letter, 1 if count > 1 else 0.3 if counts.sum() > 1 else _RARE))
    for other in ALPHABETS:
        if other != alphabet and other.script in (alphabet.script, "digits"):
            new = [letter for letter in other.plain if parts(letter) not in priors]
            plain = "".join(letter for letter in new if letter not in _STROKES_AND_RINGS)
            counts = uses(plain)
            in_use = counts.sum() > 0.03 * len(outputs) and np.count_nonzero(counts) > 2
            priors |= {parts(each): (each, 0.5 if in_use else _STRAY) for each in (new if in_use else plain)}
    return dict(priors.values())


def letter_chances(outputs: Array, alphabet: Alphabet) -> tuple[Sequence[str], Array]:
    """The letters that cells may be, in the alphabet's case, and each cell's chance of being each.

    A row adds up to less than 1 as far as the cell looks like none of them.
    """
    priors = _priors(outputs, alphabet)
    weighed = np.exp(log_chances(outputs, list(priors))) * list(priors.values())
    own = alphabet.plain + alphabet.rare
    names = [each if each in own else each.swapcase() for each in priors]
    letters = list(dict.fromkeys(names))
    chances = weighed @ (np.array(names)[:, None] == np.array(letters))
    return letters, chances / (chances.sum(axis=1, keepdims=True) + 2e-4)


def unlikeness(patches: Array) -> Array:
    """How different each two patches look. Look-alikes are under 1, and none is its own."""
    looks = np.array([_look(each).ravel() for each in patches])
    looks -= looks.mean(axis=1, keepdims=True)
    looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6
    apart = looks @ -looks.T
    apart += 1
    np.fill_diagonal(apart, np.inf)
    apart /= np.clip(2.5 * np.median(apart.min(axis=1)), 0.01, 0.05)
    return np.asarray(apart)


def _look(patch: Array) -> Array:
    """The middle of a patch, centred on its ink. A small shift would outweigh the bar of an e."""
    margin = SIDE // 8
    middle = patch[margin:-margin, margin:-margin].astype(np.float32)
    paper = np.percentile(middle, 75)
    ink = cv2.moments(((paper - middle) / (paper - middle.min() + 1) - 0.3).clip(0) + 1e-6)
    centre = ink["m10"] / ink["m00"] + margin, ink["m01"] / ink["m00"] + margin
    blurred = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 0.8)
    return cv2.getRectSubPix(blurred, middle.shape, centre)


def clusters_of(apart: Array) -> Array:
    """A number for each cell, which its look-alikes share."""
    close = apart < 1
    np.fill_diagonal(close, True)
    numbers = np.full(len(apart), -1)
    for n in np.argsort(-close.sum(axis=1), kind="stable"):
        if numbers[n] < 0:
            numbers[close[n] & (numbers < 0)] = n
    return numbers


def by_looks(chances: Array, apart: Array, clusters: Array) -> Array:
    """Each cell's chances, given that a letter has one look, and a look is one letter.

    These only weigh the model's own chances, so a cell that is sure of itself is not outvoted.
    """
    weights = np.ones_like(chances)
    for number in np.unique(clusters):
        alike = clusters == number
        weights[alike] = (chances[alike].sum(axis=0) - chances[alike]) / alike.sum() + 0.03
    # A shape that appears in several cells is a letter, not a smudge. If it is unlike the cells that are
    # surest to be some letter, it is a different letter. That holds for its second choice as for its first.
    recurs = apart.min(axis=1) < 1
    named = chances.argmax(axis=1)
    for letter in np.unique(named):
        cells = np.flatnonzero(named == letter)
        surest = cells[np.argsort(-chances[cells, letter])[: len(cells) // 4 + 1]]
        others = np.setdiff1d(np.flatnonzero(recurs), surest)
        weights[others, letter] /= (apart[np.ix_(others, surest)].min(axis=1) ** 3 / 2).clip(1, 300)
    weighed = chances * weights
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True) * chances.sum(axis=1, keepdims=True))
