"""Levels for a game like Boggle."""

from collections.abc import Sequence

from wordsolver import feedback
from wordsolver.boggle.solve import solve_boggle
from wordsolver.errors import InputError, Remedy, WordSolverError, quoted
from wordsolver.jobs import Unfinished
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.make import Forbidding, nth_seed
from wordsolver.jobs.word_lists import ListOptions, split_at_commas
from wordsolver.making.board import make_board
from wordsolver.model.lexicon import folding_of
from wordsolver.model.rules import CATALOGUE, game_named
from wordsolver.model.shape import ShapeLike
from wordsolver.views import Result
from wordsolver.views.levels import Level


def run(
    lists: ListOptions,
    game: RuleOptions,
    forbidding: Forbidding,
    *,
    shape: ShapeLike | None = None,
    include: Sequence[str] = (),
    min_words: int | None = None,
    max_words: int | None = None,
    count: int = 1,
    seed: int | str | None = None,
    time_limit: float | None = None,
) -> list[Result]:
    lexicon, rules = lists.dictionary(), game.rules()
    included = split_at_commas(include)
    if unlisted := [word for word in included if word.strip() and word not in lexicon]:
        feedback.note(f"The word list lacks {', '.join(map(quoted, unlisted))}, so it is added.", "added")
        lexicon |= unlisted
    if short := [word for word in included if 0 < len(folding_of(lexicon).letters(word)) < rules.min_length]:
        fewer = Remedy("min_length", str(min(map(len, short))), "to count it")
        named = ", ".join(map(quoted, short))
        feedback.note(
            f"The rules count no word as short as {named}, so the level omits it.", "short", remedies=(fewer,)
        )
    forbidden, levels = forbidding.words(lists, folding_of(lexicon)), []
    try:
        for number in feedback.counted("Making boards", range(1, count + 1)):
            board = make_board(
                CATALOGUE[game_named(game.game or "classic")].shape if shape is None else shape,
                lexicon,
                rules=rules,
                include=included,
                forbid=forbidden,
                min_words=min_words,
                max_words=max_words,
                seed=nth_seed(seed, number),
                time_limit=time_limit,
            )
            levels.append(Result(Level(solve_boggle(board, lexicon, rules=rules))))
    except (KeyboardInterrupt, WordSolverError) as error:
        if isinstance(error, InputError) and any(each.option == "forbid" for each in error.remedies):
            error.remedies = (Remedy("allow", None, "to allow that word"),)
        if levels:
            feedback.note(f"Only {len(levels):,} of the {count:,} boards were made.", "unfinished")
            raise Unfinished(levels, error) from None
        raise
    return levels
