"""A word search that has no list."""

from wordsolver.errors import InputError
from wordsolver.jobs.answers import AnswersReport
from wordsolver.jobs.request import Request
from wordsolver.lines.guessing import guess_words
from wordsolver.lines.matches import Match
from wordsolver.model.grid import Grid, leftover_of
from wordsolver.model.lexicon import Lexicon, folding_of


class GuessesReport(AnswersReport):
    """The words that were probably hidden, the likeliest first."""

    is_guessed = True

    def __init__(self, grid: Grid, lexicon: Lexicon, request: Request) -> None:
        if conflicts := request.to_drop("all", "snake"):
            raise InputError("guessing picks straight words, once each", remedies=conflicts)
        super().__init__(grid, lexicon)
        count, shortest = request.guess or None, request.min_length or 1
        guesses = guess_words(
            grid, lexicon, count=count, directions=request.directions, wrap=bool(request.wrap)
        )
        self._found = [match for match in guesses if len(folding_of(lexicon).letters(match.word)) >= shortest]

    def found(self) -> list[Match]:
        return self._found

    def headline(self) -> str:
        return f"{super().headline()} that were probably hidden, the likeliest first"

    def leftover(self) -> str:
        return leftover_of(self.grid, (match.cells for match in self._found))
