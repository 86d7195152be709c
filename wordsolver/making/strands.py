"""`make_strands`: a board that its theme words cover in exactly one way.

The words are laid along random paths, and the solver lists every path of each. A word with a second path
could mislead a player, so it is laid again, with its neighbours, until no word has one. Some words always do,
as CAT does beside CATFISH. Then the board with the fewest is taken, of those that have no second cover.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence

from wordsolver._core.watch import Watch
from wordsolver.boggle.solve import solve_boggle
from wordsolver.boggle.strands import EVERY_WORD, MAX_CELLS, check_board_size
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.making.choosing import all_words
from wordsolver.making.spelling import Faces, faces_of_word
from wordsolver.making.weaving import Weaver
from wordsolver.model.checks import text, watch_for
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, as_lexicon, folding_of
from wordsolver.model.seeds import Luck, in_fixed_order, luck_for
from wordsolver.model.shape import Shape, ShapeLike, as_shape
from wordsolver.model.topology import Cell, Path

_STEPS = 250  # small changes that are tried on one board
_FIRST_BOARDS = 12  # fresh starts, before the search gives up
_MOST_PATHS = 200  # that are listed for one word. A board is rejected if a word has a quarter as many


def make_strands(
    words: Iterable[str],
    spangram: str,
    *,
    shape: ShapeLike = (8, 6),
    seed: int | str | None = None,
    time_limit: float | None = None,
) -> Grid:
    """Make a Strands board, which the theme words and the spangram cover in exactly one way.

    No two steps cross, and the spangram touches two opposite sides. `solve_strands`, given the words and the
    spangram, returns their paths.

    Args:
        words: The theme words. Pass a `Lexicon` to spell them as a language's puzzles do.
        spangram: The word or phrase that names the theme. It may be among the `words` too.
        shape: As for `roll`, with up to 64 cells. The words and the spangram need one letter for each.
        seed: A number or a text. With the same arguments, it gives the same board on every platform.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        The board, in capitals.

    Raises:
        InputError: The letters do not add up, or no such board was found.

    >>> from wordsolver import solve_strands
    >>> board = make_strands(["pear", "plum", "lime"], "orchards", shape=(5, 4), seed=1)
    >>> solve_strands(board, ["pear", "plum", "lime", "orchards"]).spangram.word
    'orchards'
    """
    watch, outline = watch_for(time_limit), as_shape(shape)
    check_board_size(outline.rows * outline.cols)
    theme = as_lexicon(() if words is None else in_fixed_order(words))
    folding = folding_of(theme)
    span = faces_of_word(text("the spangram", spangram), folding)
    listed = {spangram: span} | {word: faces for word, faces in all_words(theme).items() if faces != span}
    _check_letters(listed, outline)
    lexicon = Lexicon(map("".join, listed.values()), **folding._asdict())
    luck = luck_for(seed, lexicon)
    for _ in range(_FIRST_BOARDS):
        if board := _improved(list(listed.values()), lexicon, outline, luck, watch):
            return board
    raise InputError(
        f"found no board that {quoted(spangram)} and the words cover in only one way; change a word, or "
        "choose a longer spangram"
    )


def _improved(
    words: Sequence[Faces], lexicon: Lexicon, shape: Shape, luck: Luck, watch: Watch
) -> Grid | None:
    """The best board that a run of small changes leads to, if it meets any that will do."""
    weaver, lengths = Weaver(shape, luck), list(map(len, words))
    current: list[Path] = []
    flaws: list[int] = []  # of each word on the current board
    best = None
    for _ in range(_STEPS):
        watch.check()
        flawed = [number for number, count in enumerate(flaws) if count]
        if not (
            paths := weaver.again(current, luck.choice(flawed)) if current else weaver.paths(lengths, {})
        ):
            continue
        faces = dict(zip(itertools.chain(*paths), itertools.chain(*words), strict=True))
        board = Grid(shape.table([faces[cell] for cell in sorted(faces)]))
        choices = _choices(board, lexicon)
        # A theme word that spans the board looks like the spangram, and the solver takes the longest for it.
        rivals = [
            number > 0 and min(shape[:2]) > 2 and _spans(path, shape) for number, path in enumerate(paths)
        ]
        counts = [len(each) - 1 + 3 * is_rival for each, is_rival in zip(choices, rivals, strict=True)]
        if not any(counts):
            return board
        if not current or sum(counts) <= sum(flaws):
            current, flaws = paths, counts
            is_clear = max(itertools.compress(lengths, rivals), default=0) < lengths[0]
            if (
                is_clear
                and max(flaws) < _MOST_PATHS // 4
                and _covers(sorted(choices, key=len), frozenset(), watch) == 1
            ):
                best = board
    return best


def _check_letters(listed: dict[str, Faces], shape: Shape) -> None:
    spangram, span = next(iter(listed.items()))
    letters, cells = sum(map(len, listed.values())), len(shape.cells)
    if letters != cells:
        rows = next(rows for rows in range(math.isqrt(letters), 0, -1) if letters % rows == 0)
        other = Remedy("shape", f"{letters // rows}x{rows}", "to keep these words")
        raise InputError(
            f"the words and the spangram have {letters:,} letters, and the board has {cells} cells; "
            f"{'add' if letters < cells else 'remove'} {abs(letters - cells):,} "
            f"letter{'s' * (abs(letters - cells) > 1)}",
            remedies=(other,) * (rows > 2 and letters <= MAX_CELLS),
        )
    if len(span) < (side := min(shape.rows, shape.cols)):
        raise InputError(
            f"the spangram {quoted(spangram)} has {len(span)} letters, and needs {side} to touch two "
            "opposite sides; choose a longer one"
        )
    for (word, faces), (other_word, other_faces) in itertools.combinations(listed.items(), 2):
        if faces == other_faces[::-1]:
            raise InputError(
                f"{quoted(word)} is {quoted(other_word)} backwards, so the two can always swap cells; "
                "change one of them"
            )


def _spans(path: Path, shape: Shape) -> bool:
    rows, cols = map(set, zip(*path, strict=True))
    return {0, shape.rows - 1} <= rows or {0, shape.cols - 1} <= cols


def _choices(board: Grid, lexicon: Lexicon) -> list[list[frozenset[Cell]]]:
    """The cells of each word's paths, even those whose steps cross."""
    solution, choices = solve_boggle(board, lexicon, rules=EVERY_WORD), []
    for word in lexicon:
        # A palindrome's path is the same one when it is walked backwards.
        paths = {min(path, path[::-1]) for path in itertools.islice(solution.paths(word), _MOST_PATHS)}
        choices.append(list(map(frozenset, paths)))
    return choices


def _covers(choices: Sequence[Sequence[frozenset[Cell]]], used: frozenset[Cell], watch: Watch) -> int:
    """In how many ways each word can take one of its paths, with no cell used twice. It stops at two."""
    if not choices:
        return 1
    watch.check()
    count = 0
    for cells in choices[0]:
        if count < 2 and used.isdisjoint(cells):
            count += _covers(choices[1:], used | cells, watch)
    return count
