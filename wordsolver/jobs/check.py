"""Guesses on a board."""

from collections.abc import Sequence

from wordsolver.boggle.verdict import Referee
from wordsolver.jobs.games import RuleOptions, boards_in, only_board
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.bonuses import note_unused
from wordsolver.model.checks import watch_for
from wordsolver.model.lexicon import folding_of
from wordsolver.model.rules import NO_RULES
from wordsolver.views import Result


def run(
    given: PuzzleInput,
    lists: ListOptions,
    game: RuleOptions,
    *,
    guesses: Sequence[str],
    time_limit: float | None = None,
) -> list[Result]:
    rules = game.rules(NO_RULES)
    grid, _, puzzle = only_board(boards_in(given, lists, rules, game.game is not None))
    lexicon = lists.dictionary() if lists.asks_for_a_list else None
    folding = lists.folding if lexicon is None else folding_of(lexicon)
    note_unused(grid, rules, folding, folding.letters("".join(guesses)))
    # The verdicts are those of `judge`, but one time limit covers them all.
    referee, watch = Referee(grid, rules, folding, lexicon), watch_for(time_limit)
    return given.whole([Result(referee.judge(guess, watch), puzzle) for guess in guesses])
