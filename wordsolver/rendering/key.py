"""A solved puzzle as every picture, page and terminal view takes it, whatever the game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from wordsolver.lines.directions import STEPS
from wordsolver.lines.matches import Match
from wordsolver.model.folding import Folding
from wordsolver.model.found import FoundWord
from wordsolver.model.lexicon import Lexicon, is_rare
from wordsolver.model.punctuation import without_punctuation
from wordsolver.rendering import labels

if TYPE_CHECKING:
    from wordsolver.boggle.solution import Entry, Solution
    from wordsolver.lines.hints import Hint
    from wordsolver.model.grid import Grid
    from wordsolver.model.rules import Rules
    from wordsolver.model.topology import Cell, Path

_PLAIN = Folding()
_MAX_COUNTED = 20_000  # past this many answers, nobody waits to be told how many words they are


class Answer(NamedTuple):
    """A word and its cells. `step` is the `(down, right)` of a straight word, and None if it may bend."""

    word: str
    path: Path
    step: Cell | None = None
    points: int = 0
    wildcards: Mapping[Cell, str] = {}
    swaps: Mapping[Cell, str] = {}
    is_rare: bool = False
    is_spangram: bool = False


class Key(NamedTuple):
    """`answers()` makes the `listed` answers as they are asked for, as a view may take only the first few."""

    game: Literal["search", "boggle", "strands"]
    grid: Grid
    title: str | None
    summary: str
    answers: Callable[[], Iterator[Answer]]
    listed: int
    folding: Folding = _PLAIN
    total: int | None = None  # how many words a board has in all, if that is known
    rules: Rules | None = None
    missing: Sequence[str] = ()
    hints: Sequence[Hint] = ()
    to_find: Sequence[str] = ()  # the list of a puzzle that is shown unsolved
    cautions: Sequence[str] = ()  # sentences that say why the key may be wrong
    lexicon: Lexicon | None = None  # for the definitions of the answers
    message: str | None = None  # that the leftover letters are known to spell
    leftover: str = ""  # those letters, if they were asked for
    number: int | None = None  # in its book, if that is not its place among the keys
    has_secret_words: bool = True  # False if the puzzle lists them, so that only their places are secret
    lengths: Callable[[], Mapping[int, int]] = dict  # how many words of each length a board has, if known

    def letters(self, word: str) -> str:
        """A word as it is counted and typed. Only on a Boggle board does punctuation always take a cell."""
        return self.folding.letters(word if self.game == "boggle" else without_punctuation(word))


def search_key(
    grid: Grid,
    answers: Sequence[FoundWord],
    missing: Sequence[str] = (),
    hints: Sequence[Hint] = (),
    *,
    title: str | None = None,
    folding: Folding = _PLAIN,
) -> Key:
    """A word search. An answer that is no `Match` may bend."""

    def each() -> Iterator[Answer]:
        for found in answers:
            if isinstance(found, Match):
                yield Answer(found.word, found.cells, STEPS[found.direction])
            else:
                yield Answer(found.word, found.cells)

    count = len(answers)
    summary = labels.found([each.word for each in answers]) if count <= _MAX_COUNTED else f"{count:,} answers"
    return Key(
        "search",
        grid,
        title,
        summary,
        each,
        count,
        folding,
        missing=missing,
        hints=hints,
        has_secret_words=False,
    )


def blank_key(grid: Grid, words: Sequence[str], *, title: str | None = None) -> Key:
    """A word search to be solved: its grid and its list."""
    summary = f"{labels.counted(len(words), 'word')} to find"
    return Key("search", grid, title, summary, lambda: iter(()), 0, to_find=words)


def boggle_key(solution: Solution, top: int | None = None, *, title: str | None = None) -> Key:
    """The `top` best words of a board. If the solution has only the best, nothing is claimed of the board."""
    # A word search should not wait for the Boggle solver to load.
    from wordsolver.boggle.solution import is_whole, lexicon_of_solution, matching_of, rules_of

    lexicon, has_totals = lexicon_of_solution(solution), is_whole(solution)

    def each() -> Iterator[Answer]:
        for entry in islice(solution, top):
            yield Answer(
                entry.word,
                entry.path,
                points=entry.points,
                wildcards=solution.wildcards(entry),
                swaps=solution.swaps(entry),
                is_rare=lexicon is not None and is_rare(lexicon, entry.word),
            )

    listed = len(solution) if top is None else min(top, len(solution))
    summary = labels.totals(solution) if has_totals else f"The best {labels.counted(listed, 'word')}"
    total = len(solution) if has_totals else None
    return Key(
        "boggle",
        solution.board,
        title,
        summary,
        each,
        listed,
        matching_of(solution),
        total,
        rules_of(solution),
        lexicon=lexicon,
        lengths=solution.lengths if has_totals else dict,
    )


def strands_key(
    board: Grid,
    entries: Iterable[Entry],
    spangram: str | None,
    *,
    title: str | None = None,
    folding: Folding = _PLAIN,
) -> Key:
    """The words that cover a Strands board."""
    answers = [Answer(word, path, is_spangram=word == spangram) for word, _, path in entries]
    summary = labels.counted(len(answers), "word")
    return Key("strands", board, title, summary, lambda: iter(answers), len(answers), folding)


def numbered(keys: Sequence[Key]) -> list[Key]:
    """In a book, a puzzle with no title goes by its number."""
    if len(keys) == 1:
        return list(keys)
    return [key._replace(title=key.title or f"Puzzle {number}") for number, key in enumerate(keys, 1)]
