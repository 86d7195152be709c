"""`make_search`: from a list of words to a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from wordsolver import feedback
from wordsolver._core.watch import Watch
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.lines.audit import forbidden_words
from wordsolver.lines.directions import COMPASS, DIRECTIONS, STEPS, Direction, parse_directions
from wordsolver.lines.search import find_words
from wordsolver.making import choosing, sizing
from wordsolver.making.filling import Difficulty, Filling, Order
from wordsolver.making.outlines import OutlineLike, split_name
from wordsolver.making.placing import Hidden
from wordsolver.making.spelling import Faces, capital
from wordsolver.model.checks import one_of, text, watch_for, whole_number
from wordsolver.model.folding import Folding
from wordsolver.model.graphemes import graphemes
from wordsolver.model.grid import Grid
from wordsolver.model.languages import language_code
from wordsolver.model.lexicon import Lexicon, files_of, folding_of, refolded
from wordsolver.model.provenance import Made, Provenance, with_provenance
from wordsolver.model.puzzle import Puzzle
from wordsolver.model.seeds import Luck, in_fixed_order, luck_for
from wordsolver.model.shape import Shape

LEVELS = {
    "easy": Difficulty("E,S", 0.6, 0, has_even_filler=True),
    "medium": Difficulty("E,S,SE,NE", 0.55, 0.3),
    "hard": Difficulty(None, 0.45, 0.6, has_false_starts=True),
}

# The search gives up after so much work, and not after a time, so that a seed always has the same outcome.
_MOST_WORK = 250_000
_QUICK_TRY = 600  # the work for each word, in a first try of a grid


def make_search(
    words: Iterable[str],
    *,
    shape: OutlineLike | None = None,
    level: str = "medium",
    directions: Iterable[str] | None = None,
    count: int | None = None,
    message: str | None = None,
    title: str | None = None,
    forbid: Iterable[str] | None = None,
    language: str | None = None,
    seed: int | str | None = None,
    time_limit: float | None = None,
) -> Puzzle:
    """Make a word search in which each word has exactly one place, and no forbidden word is spelled.

    It always passes `audit`, and never leaves a word out. `save` prints it, with its key if you ask.

    Args:
        words: The words or phrases to hide, in any script, or a `Lexicon`.
        shape: `(rows, cols)` or `"12x15"`; an outline, as in `(15, 15, "heart")` or `"15x15 heart"`; or your
            own rows of `x` for a cell and `.` for a hole, such as `"xx./xxx"`. It may have 10,000 cells. With
            `None`, or an outline's name alone, it is the smallest square that suits the level.
        level: `"easy"` runs across and down. `"medium"` adds the forward diagonals, some crossings, and
            filler that looks like the words. `"hard"` adds the backward directions, and false starts.
        directions: Those that words may run in, such as `"E,S"`, in place of the level's.
        count: Take this many of the words, at random from those that fit and are not forbidden.
        message: A text for the leftover letters to spell, row by row. The words then fill all other cells,
            so a grid whose size is left open may not be square, and its last row may be short.
        title: The puzzle's title.
        forbid: Words that the grid must not spell, in any direction, except inside an answer. `None` is
            `Lexicon.rude()`, which is English, and `()` is no list.
        language: A code such as `"de"`, to spell the words as that language's puzzles do. Solve and audit
            the puzzle with a `Lexicon` of the same language.
        seed: A number or a text. With the same arguments, it gives the same puzzle on every platform.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        The puzzle. Its grid is in capitals, and its words are as they were given.

    Raises:
        InputError: No such puzzle was found. The message says what to relax.

    >>> from wordsolver import audit
    >>> puzzle = make_search(["cat", "dog", "emu"], shape=(3, 4), message="Zoo", seed=1)
    >>> report = audit(puzzle.grid, puzzle.words)
    >>> report.ok, report.leftover
    (True, 'ZOO')
    """
    watch, chosen = watch_for(time_limit), LEVELS[one_of("level", level, LEVELS)]
    ways = parse_directions(chosen.directions if directions is None else directions)
    title = None if title is None else text("title", title)
    lexicon = _in_language(words, language)
    folding, (given, outline) = folding_of(lexicon), split_name(shape)
    forbidden = forbidden_words(folding, [Lexicon.rude() if forbid is None else forbid])
    leftover = None if message is None else _letters_of(text("message", message), folding)
    luck = luck_for(seed, lexicon)

    if count is None:
        listed = choosing.all_words(lexicon)
    else:
        count = whole_number("count", count, 1)
        longest = sizing.longest_line(given, ways) if given else sizing.LONGEST_SIDE
        letters = sizing.letters_that_suit(given, leftover, count)
        listed = choosing.some_words(lexicon, count, longest, letters, forbidden, luck)
    hidden, checked = _to_hide(listed, ways, is_chosen=directions is not None)
    order = Order(hidden, Lexicon(list(listed), **folding._asdict()), forbidden, checked, chosen, leftover)
    if given and (cause := sizing.misfit(order, listed, given)):
        raise InputError(cause, remedies=_better_size(order, given, outline, luck, watch))

    tried, fault = None, None
    for tried, work in _attempts(order, given, outline):
        filling = Filling(order, tried, luck)
        if grid := filling.grid(work, watch):
            made = Made(folding, _running(grid, order, ways), message)
            return Puzzle(
                with_provenance(grid, Provenance(title, files=files_of(lexicon), made=made)),
                tuple(listed),
                title,
            )
        fault = filling.fault
    raise sizing.failure(
        order, tried, fault, _better_size(order, given, outline, luck, watch) if given else ()
    )


def _attempts(order: Order, given: Shape | None, outline: str | None) -> Iterator[tuple[Shape, int]]:
    """Each grid to try, and its work. If the size is open, a few get a quick try and then a long one."""
    count = len(order.hidden)
    most = min(_MOST_WORK, 1500 * max(count, 5) ** 2)  # a few words have few layouts
    if given:
        yield given, most
        return
    grids = []
    for grid in sizing.grids_for(order, outline, order.level.fill):
        grids.append(grid)
        yield grid, _QUICK_TRY * count
    yield from ((grid, most // len(grids)) for grid in grids)
    if order.message is not None:
        yield from ((grid, most // 6) for grid in sizing.cut_grids(order, outline))


def _better_size(
    order: Order, given: Shape, outline: str | None, luck: Luck, watch: Watch
) -> tuple[Remedy, ...]:
    """The remedy of a size in which a quick try makes the puzzle, if there is one."""
    for grid in sizing.grids_for(order, outline, sizing.SURE_FILL):
        if grid[:2] != given[:2] and Filling(order, grid, luck).grid(_QUICK_TRY * len(order.hidden), watch):
            size = f"{grid.rows}x{grid.cols}" + f":{outline}" * bool(outline)
            return (Remedy("shape", size, "for a size that suits"),)
    return ()


def _in_language(words: Iterable[str], language: str | None) -> Lexicon:
    if words is None:
        raise TypeError("the words must be an iterable of strings, not None")
    code = language_code(language)
    if isinstance(words, Lexicon):
        lexicon = refolded(words, folding_of(words)._replace(language=code or folding_of(words).language))
    else:
        lexicon = Lexicon(in_fixed_order(words), language=code)
    if not lexicon:
        raise InputError("there are no words to hide")
    return lexicon


def _letters_of(message: str, folding: Folding) -> Faces:
    """As an audit counts the leftover, which is only letters and digits."""
    letters = [each for each in graphemes(folding.letters(message)) if any(map(str.isalnum, each))]
    if not letters:
        raise InputError(f"the message {quoted(message)} has no letters")
    return tuple(capital(letter, folding) for letter in letters)


def _to_hide(
    listed: dict[str, Faces], ways: Sequence[Direction], is_chosen: bool
) -> tuple[list[Hidden], Sequence[Direction]]:
    """The words to place, and the directions in which each is to have no other place.

    Those are all eight, so that nobody finds a word twice. Then STAR and RATS must share their cells, and one
    of them reads backwards. They lie apart only if the caller chose directions that rule that out.
    """
    two_way = [way for way in ways if (-STEPS[way][0], -STEPS[way][1]) in map(STEPS.__getitem__, ways)]
    words = {faces: word for word, faces in listed.items()}
    hidden, checked = {}, DIRECTIONS
    for faces, word in words.items():
        if faces[::-1] not in hidden:
            hidden[faces] = Hidden(faces, ways)
            continue
        pair = f"{quoted(word)} is {quoted(words[faces[::-1]])} backwards"
        if two_way:
            hidden[faces[::-1]] = Hidden(faces[::-1], two_way)
        elif is_chosen:
            hidden[faces], checked = Hidden(faces, ways), tuple(ways)
            feedback.note(
                f"{pair}, so each has one place only in the directions that were given.", "mirrored"
            )
        else:
            apart = Remedy("directions", ",".join(map(COMPASS.__getitem__, ways)), "to keep them apart")
            feedback.note(f"{pair}, so it reads backwards on the same cells.", "mirrored", remedies=(apart,))
    return list(hidden.values()), checked


def _running(grid: Grid, order: Order, ways: Sequence[Direction]) -> tuple[Direction, ...]:
    """For the instructions: the allowed directions, and that of any word that had to read backwards."""
    if len(order.hidden) == len(order.words):
        return tuple(ways)
    backwards = find_words(grid, order.words, directions=ways).missing()
    more = {each.direction for each in find_words(grid, order.words).answers() if each.word in backwards}
    return tuple(each for each in DIRECTIONS if each in ways or each in more)
