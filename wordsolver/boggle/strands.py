"""Strands: words that use every cell of a board once, one of which joins two opposite sides."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, overload

from wordsolver._core.board import PackedGrid
from wordsolver._core.strands.cover import Search
from wordsolver._core.strands.pieces import Pieces
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Entry
from wordsolver.boggle.solve import solve_boggle
from wordsolver.engine.odds import Odds, between, odds_for
from wordsolver.engine.palettes import make_palette
from wordsolver.engine.phrases import fitted
from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.feedback import note
from wordsolver.model.checks import thread_count, watch_for, whole_number
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules
from wordsolver.model.topology import Cell

Costs: TypeAlias = tuple[float, float, float]  # of a word: as a theme word, as the spangram, and in a phrase
Piece: TypeAlias = tuple[bool, tuple[int, ...], bytes]  # whether it is the spangram, its words, and its cells

MAX_CELLS = 64
_SHORTEST = 4
_MAX_GIVEN = 200  # words; a longer list is a dictionary
_WIDTH, _MAX_WIDTH = 500, 1 << 18  # of the beam
_COVERS_COMPARED = 100


class Tuning(NamedTuple):
    """Costs, on the scale of `Odds`: each is minus the logarithm of a chance."""

    crossing: float = 3.0  # for two diagonal steps that cross
    diagonal: float = 0.8  # for a diagonal step, as setters prefer straight ones
    phrases: tuple[float, float, float] = (1.5, 0.5, -0.5)  # for a spangram of two, three and four words
    two_words: float = 5.0  # for a theme word that is a phrase
    phrase_limit: float = 23.0  # dearer phrases are not tried
    unused_cell: float = 7.0
    miscount: float = 8.0  # for each answer short of the count
    no_spangram: float = 12.0


_GUESSING = Tuning()
_GIVEN = Tuning(1.0, 0.01, phrase_limit=-math.inf, unused_cell=math.inf, miscount=1e6, no_spangram=10.0)

# What each use adds to a word's cost, by its length.
_THEME_BY_LENGTH = {4: 0.7, 6: 0.0, 8: 0.0, 12: 1.0}
_SPANGRAM_BY_LENGTH = {6: 2.0, 9: -0.5, 12: -1.0}
_PART_BY_LENGTH = {1: -5.0, 2: -4.5, 3: -1.0, 4: -0.7, 6: 0.0, 10: 3.5}
_RAREST_PART = {1: 10, 2: 10, 3: 35}  # the rank that a short word needs, by its length

_WORTH_GIVING = 0.3  # the chance at which a word adds to a cover
EVERY_WORD = Rules(min_length=1, q="q")


class Strands(Sequence[Entry]):
    """The answers to a Strands board: a sequence with an `Entry` of one point for each, in reading order.

    Attributes:
        board: The board that was solved.
        spangram: The answer that joins two opposite sides, or `None`. It is in the sequence too.
        guessed: True if the words came from a dictionary, and not from the puzzle's own list.
        unused: The cells that no answer takes, where the dictionary lacks a word.
    """

    guessed = False
    _lexicon: Lexicon | None = None  # None once it has been pickled, since it may be huge

    def __init__(
        self, board: Grid, entries: Sequence[Entry], spangram: Entry | None, unused: list[Cell]
    ) -> None:
        self.board = board
        self.spangram = spangram
        self.unused = unused
        self._entries = tuple(entries)

    @property
    def words(self) -> list[str]:
        """The answers' words, in the same order."""
        return [entry.word for entry in self._entries]

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | Sequence[Entry]:
        return self._entries[index]

    def __len__(self) -> int:
        return len(self._entries)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_lexicon": None}

    def __repr__(self) -> str:
        return f"<Strands: {', '.join(self.words)}>"

    def _repr_svg_(self) -> str | None:
        from wordsolver.rendering.notebook import display

        return display(self)


def lexicon_of_strands(strands: Strands) -> Lexicon | None:
    return strands._lexicon


def solve_strands(
    board: GridLike,
    words: WordsLike = None,
    *,
    count: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Strands:
    """Solve Strands: find the words that together use every cell once.

    Args:
        board: A `Grid`, a board string, row strings, or rows of cells. It may have 64 cells.
        words: The puzzle's own list, of up to 200 words, for an exact answer. A longer list is a dictionary,
            and `None` is the bundled one. The answer is then a guess at what the setter meant.
        count: How many answers there are, with the spangram.
        time_limit: Seconds, after which the call raises `TimeLimitError`.
        threads: Has no effect, since one is enough for a board of this size.

    Returns:
        The answers, each with its path.

    Raises:
        InputError: The puzzle's own words cannot cover the board.

    >>> solve_strands("cats/dogs", ["dogs", "cats", "cogs"]).words
    ['cats', 'dogs']
    """
    watch = watch_for(time_limit)
    thread_count(threads, 1)  # one is enough for a board of this size
    grid, lexicon = as_grid(board), as_lexicon(words)
    wanted = 0 if count is None else whole_number("count", count, 1, MAX_CELLS)
    check_board_size(math.prod(grid.shape))
    if len(lexicon) <= _MAX_GIVEN:
        plain = fitted(lexicon, grid, lambda words: solve_boggle(grid, words, rules=EVERY_WORD).words)
        strands = _strands(grid, lexicon, _exact_cover(grid, plain, wanted, watch))
    else:
        strands = _guessed(grid, lexicon, wanted, watch)
    strands._lexicon = lexicon
    return strands


def check_board_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LimitError(f"a Strands board may have {MAX_CELLS} cells, and this one has {cells:,}")


def _guessed(grid: Grid, lexicon: Lexicon, wanted: int, watch: Watch) -> Strands:
    costs = _candidates(grid, lexicon, watch)
    candidates = Lexicon(costs, **folding_of(lexicon)._asdict())
    search = Search(_pieces(grid, candidates, list(costs.values()), _GUESSING, watch), wanted, _GUESSING)
    pieces = _most_agreed(search.covers(_WIDTH, _COVERS_COMPARED))
    if wanted and len(pieces) != wanted:
        note(f"No likely set of {wanted} words covers the board. The likeliest has {len(pieces)}.", "count")
    strands = _strands(grid, candidates, pieces)
    strands.guessed = True
    return strands


def _exact_cover(grid: Grid, lexicon: Lexicon, count: int, watch: Watch) -> list[Piece]:
    # Of the words that join two sides, the longest is the spangram.
    costs = [(0.0, -len(word) / MAX_CELLS, math.inf) for word in lexicon]
    search, width = Search(_pieces(grid, lexicon, costs, _GIVEN, watch), count, _GIVEN), _WIDTH
    while width <= _MAX_WIDTH:
        for cost, pieces in search.covers(width, 1):
            if cost < _GIVEN.miscount / 2:
                return pieces
        if search.is_exhaustive:
            raise InputError(_why_no_cover(grid, lexicon, count))
        width *= 16
    raise LimitError("these words fit the board in too many ways to try them all; list fewer")


def _why_no_cover(grid: Grid, lexicon: Lexicon, count: int) -> str:
    found, folding = set(solve_boggle(grid, lexicon, rules=EVERY_WORD).words), folding_of(lexicon)
    message = f"no {count or 'set'} of these words {'use' if count > 1 else 'uses'} every cell once"
    letters = sum(len(folding.letters(word)) for word in lexicon)
    cells = sum(len(folding.cell(cell)) for row in grid for cell in row)
    if absent := [word for word in lexicon if word not in found]:
        return f"{message}: the board does not spell {', '.join(map(quoted, absent[:5]))}"
    if letters < cells:
        return f"{message}: they have {letters} letters, and the board has {cells}. Is the spangram listed?"
    return message


def _candidates(grid: Grid, lexicon: Lexicon, watch: Watch) -> dict[str, Costs]:
    """The words on the board, each with its costs."""
    folding = folding_of(lexicon)
    cheapest: dict[str, tuple[Costs, str]] = {}
    for odds in odds_for(lexicon):
        for word in solve_boggle(grid, odds.lexicon, rules=EVERY_WORD).words:
            letters = folding.letters(word)
            offer = _costs(letters, odds), word
            cheapest[letters] = min(offer, cheapest.get(letters, offer))
        watch.check()
    return {word: costs for costs, word in cheapest.values()}


def _costs(letters: str, odds: Odds) -> Costs:
    cost, length = odds.cost(letters), len(letters)
    part = cost + between(_PART_BY_LENGTH, length)
    if length < _SHORTEST:
        return math.inf, math.inf, part if (odds.rank(letters) or 0) <= _RAREST_PART[length] else math.inf
    return cost + between(_THEME_BY_LENGTH, length), cost + between(_SPANGRAM_BY_LENGTH, length), part


def _pieces(grid: Grid, lexicon: Lexicon, costs: list[Costs], tuning: Tuning, watch: Watch) -> Pieces:
    folding, (rows, cols, kinds, numbers) = folding_of(lexicon), cells_of(grid)
    packed = PackedGrid(rows, cols, numbers, make_palette(kinds, folding, None, lexicon), True, False)
    playable = sum(1 << at for at in range(rows * cols) if folding.cell(grid[divmod(at, cols)]))
    return Pieces(trie_of(lexicon), packed, playable, costs, tuning, watch)


def _most_agreed(covers: list[tuple[float, list[Piece]]]) -> list[Piece]:
    """The cheapest cover may owe its place to one lucky word. Take the one that the others bear out."""
    odds = [math.exp(covers[0][0] - cost) for cost, _ in covers]
    chances: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for share, (_, pieces) in zip(odds, covers, strict=True):
        for _, words, _ in pieces:
            chances[words] += share / sum(odds)
    return max(covers, key=lambda cover: sum(chances[words] - _WORTH_GIVING for _, words, _ in cover[1]))[1]


def _strands(grid: Grid, lexicon: Lexicon, pieces: list[Piece]) -> Strands:
    (rows, cols), trie, folding = grid.shape, trie_of(lexicon), folding_of(lexicon)
    entries, spangram = [], None
    for is_spangram, words, cells in sorted(pieces, key=lambda piece: piece[2]):
        entry = Entry("".join(map(trie.spelling, words)), 1, tuple(divmod(at, cols) for at in cells))
        entries.append(entry)
        spangram = entry if is_spangram else spangram
    used = {at for _, _, cells in pieces for at in cells}
    unused = [divmod(at, cols) for at in range(rows * cols) if at not in used]
    return Strands(grid, entries, spangram, [cell for cell in unused if folding.cell(grid[cell])])
