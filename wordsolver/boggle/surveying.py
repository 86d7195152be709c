"""What many boards hold: each one's totals, and how often each word comes up."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from wordsolver._core.paths.census import Frequencies
from wordsolver.boggle.scoring import Scored, score_all
from wordsolver.model.grid import GridLike
from wordsolver.model.lexicon import WordsLike, as_lexicon, trie_of
from wordsolver.model.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Survey:
    """What `survey` found. `len` is the number of boards.

    Each attribute is an `array.array` with a 64-bit integer for each board, in order, which
    `numpy.asarray` takes with no copy.

    Attributes:
        scores: The board's points.
        counts: Its number of words.
        longest: The letters in its longest word, or 0.
    """

    def __init__(self, parts: Iterable[Scored], frequencies: Frequencies) -> None:
        self.scores, self.counts, self.longest = array("q"), array("q"), array("q")
        self._frequency: Frequencies | dict[str, int] = frequencies
        for part in parts:
            self.scores += part.scores
            self.counts += part.counts
            self.longest += part.longest
            frequencies.add(part.seen)

    @property
    def frequency(self) -> dict[str, int]:
        """`{word: the number of boards that have it}`: the commonest first, and then in list order.

        A word that is on no board is left out.
        """
        # Spelling the words of a few boards takes longer than finding them, so it is done on first use.
        if isinstance(frequency := self._frequency, Frequencies):
            frequency = self._frequency = frequency.by_word()
        return frequency

    def __len__(self) -> int:
        return len(self.scores)

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Survey) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_frequency": self.frequency}

    def __repr__(self) -> str:
        return f"<Survey of {len(self):,} board{'s' * (len(self) != 1)}>"


def survey(
    boards: Iterable[GridLike],
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    threads: int | None = None,
    executor: Executor | None = None,
) -> Survey:
    """Find each board's score, word count and longest word, and how many of the boards have each word.

    If you need only the scores, use `score_boards`. This takes less than twice as long.

    Args:
        boards: As for `score_boards`.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        rules: A `Rules`, or the name of a game.
        threads: How many to use. `None` is every core, if the job is large enough to gain.
        executor: Any `concurrent.futures.Executor`, such as a Dask client's, to do the work on.

    Returns:
        The figures for each board, and for each word.

    >>> found = survey(["quit", "ti/ex", "qu i/t e"], ["quit", "tie", "quite"])
    >>> list(found.scores), list(found.counts), list(found.longest)
    ([1, 1, 4], [1, 1, 3], [4, 3, 5])
    >>> found.frequency
    {'quit': 2, 'tie': 2, 'quite': 1}
    """
    game, lexicon = as_rules(rules), as_lexicon(words)
    parts = score_all(boards, lexicon, game, threads, executor, surveying=True)
    return Survey(parts, Frequencies(trie_of(lexicon)))
