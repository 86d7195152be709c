"""Tells the core what a grid's cells spell, and what words are worth."""

import functools
from collections.abc import Sequence

from wordsolver._core.board import Palette
from wordsolver._core.paths.points import Scoring
from wordsolver.engine.prepared import keep, prepared
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.cells import LATIN1
from wordsolver.model.folding import HOLES, Folding
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, length_percents, length_points, letter_values
from wordsolver.model.tiles import WILDCARDS, is_tile, tile_of

_WITH_U = {"q": "qu", "Q": "QU"}
_LATIN1_HOLES = bytes(kind in HOLES for kind in LATIN1)


def faces_of(cell: str, folding: Folding, q: str) -> tuple[str | None, ...]:
    """The folded letters that a board's cell may give, each way once. None stands for any one letter."""
    faces: list[str | None] = []
    for face in tile_of(cell).faces:
        letters = None if face in WILDCARDS else folding.cell(face)
        if letters in _WITH_U and q != "q":
            faces.append(_WITH_U[letters])
        if letters not in _WITH_U or q != "qu":
            faces.append(letters)
    return tuple(dict.fromkeys(faces))


@functools.lru_cache(maxsize=4096)
def _kind(cell: str, folding: Folding, q: str) -> object:
    """A board's cell as `Palette` takes it."""
    faces = faces_of(cell, folding, q)
    if len(faces) == 1 and not is_tile(cell):
        return faces[0]
    tile = tile_of(cell)
    return faces, tile.letter_times, tile.word_times, tile.value, tile.starts, tile.ends, tile.gem


@functools.lru_cache(maxsize=16)
def _latin1_kinds(folding: Folding, q: str) -> list[object]:
    """The same for every cell of LATIN1. Folding them one by one would be a tenth of a whole command."""
    cells = [cell if cell not in HOLES and cell != "\n" else "" for cell in LATIN1]
    folded = folding.lines("\n".join(cells)).replace(" ", "").split("\n")
    return [
        _kind(cell, folding, q) if cell in WILDCARDS or letters in _WITH_U else letters
        for cell, letters in zip(cells, folded, strict=True)
    ]


letter_values_for = functools.lru_cache(maxsize=64)(letter_values)


def make_palette(
    kinds: Sequence[str], folding: Folding, rules: Rules | None, lexicon: Lexicon | None
) -> Palette:
    """In the lexicon's codes, or in code points. Without rules, cells are only the letters in them."""
    trie = None if lexicon is None else trie_of(lexicon)
    if rules is None:
        return Palette(trie, [folding.cell(cell) for cell in kinds])
    values = letter_values_for(rules, folding) if rules.values else None
    if kinds is LATIN1:
        return Palette(trie, _latin1_kinds(folding, rules.q), values)
    return Palette(trie, [_kind(cell, folding, rules.q) for cell in kinds], values)


@functools.lru_cache(maxsize=256)
def palette_in_code_points(kinds: tuple[str, ...], folding: Folding, rules: Rules) -> Palette:
    """For tracing words without a list. It is kept, since a game asks about one board many times."""
    return make_palette(kinds, folding, rules, None)


def palette_for(kinds: tuple[str, ...], lexicon: Lexicon, rules: Rules) -> Palette:
    """The palette in a lexicon's codes. The large ones that recur are kept with the lexicon."""
    if kinds is not LATIN1 and kinds[:256] != LATIN1:
        return make_palette(kinds, folding_of(lexicon), rules, lexicon)
    key = Palette, rules, kinds[256:]
    palette: Palette | None = prepared(lexicon).get(key)
    if palette is None:
        palette = make_palette(kinds, folding_of(lexicon), rules, lexicon)
        keep(lexicon, key, palette)
    return palette


def holes_in(kinds: tuple[str, ...]) -> bytes:
    """A byte for each kind in a palette, which says whether it is a hole. Any other cell can be swapped."""
    return _LATIN1_HOLES if kinds is LATIN1 else bytes(kind in HOLES for kind in kinds).ljust(256, b"\1")


@functools.lru_cache(maxsize=64)
def scoring_for(rules: Rules) -> Scoring:
    percents = length_percents(rules) if rules.values else None
    return Scoring(min(rules.min_length, MAX_LETTERS + 1), length_points(rules), percents)
