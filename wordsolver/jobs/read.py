"""What a file was understood to hold."""

from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.rules import Rules
from wordsolver.views import Result


def run(given: PuzzleInput, lists: ListOptions, *, game: str | None = None) -> list[Result]:
    rules = None if game is None else Rules.named(game)
    book = given.read(lists, board=rules is not None, rules=rules)
    return given.whole([Result(each.puzzle, each.puzzle) for each in book])
