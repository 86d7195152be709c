"""The best words when a few cells may be swapped for other letters, as in SpellCast."""

import functools
from collections.abc import Sequence

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.shelves import Shelves
from wordsolver._core.paths.swapper import best_words
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Entry
from wordsolver.engine.palettes import holes_in, palette_for, scoring_for
from wordsolver.engine.prepared import prepared
from wordsolver.model.checks import whole_number
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, letter_values
from wordsolver.model.topology import Cell, Topology

MAX_SWAPS = 3

_new_entry = functools.partial(tuple.__new__, Entry)  # without a call in Python


def best_with_swaps(
    board: Grid,
    lexicon: Lexicon,
    rules: Rules,
    swaps: int,
    top: int | None,
    watch: Watch,
    through: Sequence[Cell] = (),
    start: Cell | None = None,
) -> list[Entry]:
    """The `top` best words, or all, each on its best path: most points first, then alphabetical.

    Only paths that use every cell of `through`, and begin on `start`, count.
    """
    swaps = whole_number("swaps", swaps, 0, MAX_SWAPS)
    top = len(lexicon) if top is None else min(whole_number("top", top, 0), len(lexicon))
    rows, cols, kinds, numbers = cells_of(board)
    grid = PackedGrid(rows, cols, numbers, palette_for(kinds, lexicon, rules), rules.diagonals, rules.wrap)
    required = set(map(Topology(rows, cols).number, through))
    if len(required) > trie_of(lexicon).longest:
        return []
    first = -1 if start is None else start[0] * cols + start[1]
    shelves, scoring = _shelves(lexicon, rules, watch), scoring_for(rules)
    found = best_words(shelves, grid, holes_in(kinds), scoring, swaps, top, required, first, watch)
    return list(map(_new_entry, found))


def _shelves(lexicon: Lexicon, rules: Rules, watch: Watch) -> Shelves:
    """They are larger than the trie, so a lexicon keeps them for the last letter values only."""
    kept: tuple[object, Shelves] | None = prepared(lexicon).get(Shelves)
    if kept is None or kept[0] != rules.values:
        trie, values = trie_of(lexicon), letter_values(rules, folding_of(lexicon))
        shelves = Shelves(trie, [values.get(letter, 0) for letter in trie.alphabet], watch)
        kept = prepared(lexicon)[Shelves] = rules.values, shelves
    return kept[1]
