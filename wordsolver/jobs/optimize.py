"""The highest-scoring board that can be found."""

from wordsolver import feedback
from wordsolver.boggle.optimizer import DEFAULT_RESTARTS, optimize
from wordsolver.jobs import Unfinished
from wordsolver.jobs.games import RuleOptions, boards_in, executor_at, only_board
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.shape import ShapeLike
from wordsolver.views import Result


def run(
    start: PuzzleInput,
    lists: ListOptions,
    game: RuleOptions,
    *,
    shape: ShapeLike,
    seed: int | str | None = None,
    restarts: int = DEFAULT_RESTARTS,
    time_limit: float | None = None,
    threads: int | None = None,
    dask: str | None = None,
) -> list[Result]:
    lexicon, rules, first = lists.dictionary(), game.rules(), None
    if start.source is not None or start.typed_rows:
        first = only_board(boards_in(start, lists, rules, game.game is not None)).grid
    so_far = None
    try:
        with executor_at(dask) as executor:
            try:
                best = optimize(
                    shape,
                    lexicon,
                    rules=rules,
                    seed=seed,
                    restarts=restarts,
                    time_limit=time_limit,
                    threads=threads,
                    executor=executor,
                    start=first,
                )
            except BaseException as error:  # which the cluster may replace with an error of its own
                so_far = getattr(error, "best", None)
                raise
    except (KeyboardInterrupt, Exception) as error:
        if so_far is None:
            raise
        feedback.note("Interrupted; this is the best board so far.", "unfinished")
        raise Unfinished([Result(so_far)], error) from None
    return [Result(best)]
