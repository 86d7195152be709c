"""Every board that reaches a score."""

import time

from wordsolver.boggle.proof.proving import prove
from wordsolver.errors import Remedy, TimeLimitError
from wordsolver.feedback import note
from wordsolver.jobs import Unfinished
from wordsolver.jobs.games import RuleOptions, executor_at
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.shape import ShapeLike
from wordsolver.views import Result


def run(
    lists: ListOptions,
    game: RuleOptions,
    *,
    shape: ShapeLike,
    at_least: int | None = None,
    letters: str | None = None,
    checkpoint: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    dask: str | None = None,
) -> list[Result]:
    """`letters` has those of each cell, with spaces or slashes between."""
    lexicon, rules = lists.dictionary(), game.rules()
    with executor_at(dask) as executor:
        started = time.monotonic()
        proof = prove(
            shape,
            lexicon,
            at_least=at_least,
            letters=None if letters is None else letters.replace("/", " ").split(),
            rules=rules,
            time_limit=time_limit,
            threads=threads,
            executor=executor,
            checkpoint=checkpoint,
        )
    if proof.complete:
        return [Result(proof)]
    if checkpoint is None:
        keep = Remedy("checkpoint", None, "to be able to go on from a stop")
        note("The proof is not complete.", "unfinished", remedies=(keep,))
    elif proof.done:
        note("The proof is not complete; the same command goes on from its checkpoint.", "unfinished")
    if time_limit is None or time.monotonic() - started < time_limit:
        raise Unfinished([Result(proof)], KeyboardInterrupt())
    raise Unfinished([Result(proof)], TimeLimitError(f"the time limit of {time_limit:g} s is over"))
