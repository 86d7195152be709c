"""`prove`, beside the prover of hybrid-boggle. The scores to reach suit ENABLE2K."""

import contextlib
import functools
import io
import itertools
import random
import statistics
import time
from collections.abc import Callable, Iterable, Sequence

from benchmarks.peers import hybrid_breaker
from benchmarks.timing import Job, against, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Rules, prove
from wordsolver._core.watch import Watch
from wordsolver.boggle.proof import running
from wordsolver.boggle.proof.boards import BoardClass, Boards, boards_of
from wordsolver.boggle.proof.classes import choose_classes, copies
from wordsolver.boggle.proof.tasks import ClassSearch, Task
from wordsolver.model.shape import as_shape

HYBRID = "hybrid-boggle"
_ITS_GROUPS = ("aeijou", "bcdfgmpqvwxz", "hklnrsty")

Shape = tuple[int, int]
Finder = Callable[[Sequence[str] | None], list[str]]  # from a class to its boards that reach the score


def _ours(work: Workloads, shape: Shape, at_least: int) -> Finder:
    def find(letters: Sequence[str] | None) -> list[str]:
        proof = prove(shape, work.lexicon, at_least=at_least, letters=letters, threads=1)
        return ["".join(cell[0] for row in each.board for cell in row).lower() for each in proof.boards]

    return find


def _theirs(work: Workloads, shape: Shape, at_least: int) -> Finder | None:
    def find(letters: Sequence[str] | None) -> list[str]:
        breaker.SetBoard(" ".join(letters or ()))
        with contextlib.redirect_stdout(io.StringIO()):
            return list(breaker.Break().failures)

    breaker = hybrid_breaker(work.word_file, shape, at_least)
    return find if breaker else None


def _found(find: Finder, classes: Iterable[BoardClass]) -> list[str]:
    return sorted(board for board_class in classes for board in find(board_class))


def _every_board(work: Workloads, shape: Shape) -> Boards:
    return boards_of(as_shape(shape), work.lexicon, Rules(), None)


def proofs(work: Workloads, rounds: int) -> None:
    """`prove` on one thread, once. The random classes have hybrid-boggle's three groups of letters."""
    rng, races = work.random("classes"), {}
    for shape, at_least, count in ((3, 4), 1500, 60), ((4, 4), 3500, 12):
        classes = [tuple(rng.choices(_ITS_GROUPS, k=shape[0] * shape[1])) for _ in range(count)]
        finders = {"ours": _ours(work, shape, at_least), HYBRID: _theirs(work, shape, at_least)}
        jobs = {name: Job(functools.partial(_found, find, classes)) for name, find in finders.items() if find}
        races[f"{count} random classes of {shape[0]}×{shape[1]}, at {at_least:,}"] = race(jobs, 1)

    boards = _every_board(work, (3, 3))
    jobs = {"ours": Job(lambda: _ours(work, (3, 3), 500)(None), set)}
    if find := _theirs(work, (3, 3), 500):
        classes = [each for each in itertools.product(_ITS_GROUPS, repeat=9) if copies(each, boards)]
        jobs[HYBRID] = Job(lambda: _found(find, classes), lambda found: set(map(boards.first_image, found)))
    races["all of 3×3, at 500"] = race(jobs, 1)
    rows = [
        [name, duration(times[HYBRID]) if HYBRID in times else "", against(times["ours"], times.get(HYBRID))]
        for name, times in races.items()
    ]
    print_table(["work", HYBRID, "`prove`"], rows)


def whole_proof(work: Workloads, rounds: int) -> None:
    """All of 3×4 at 1,600 points, on every core."""
    start = time.perf_counter()
    proof = prove((3, 4), work.lexicon, at_least=1600)
    scores = ", ".join(f"{solution.score:,}" for solution in proof.boards)
    print_table(["time", "scores"], [[duration(time.perf_counter() - start), scores]])


def proof_estimate(work: Workloads, rounds: int) -> None:
    """All of 4×4 at 3,500 points, from a random sample of our classes, with a 95% bootstrap interval."""
    boards, rng = _every_board(work, (4, 4)), work.random("estimate")
    search = ClassSearch(Task(boards, 3500, running.MEMORY, running.BUDGET), work.lexicon, Watch())
    classes = choose_classes(boards, search.usage, lambda some: search.fits(some, Watch()))
    sample = [classes.at(rng.randrange(classes.total)) for _ in range(80 * rounds)]
    finders = {"ours": _ours(work, (4, 4), 3500), HYBRID: _theirs(work, (4, 4), 3500)}
    hours: dict[str, list[float]] = {"ours": [], HYBRID: []}
    for index, board_class in enumerate(sample):
        # One class is searched for all of its turns and mirrors.
        images = {tuple(board_class[cell] for cell in symmetry) for symmetry in boards.symmetries}
        jobs = {
            name: Job(functools.partial(find, board_class), sorted)
            for name, find in finders.items()
            if find and (name == "ours" or index < len(sample) // 10)
        }
        for name, seconds in race(jobs, 1).items():
            hours[name].append(seconds * classes.total / len(images) / 3600)
    samples = [
        ("`prove`", hours["ours"]),
        ("`prove`", hours["ours"][: len(hours[HYBRID])]),
        (HYBRID, hours[HYBRID]),
    ]
    rows = [[name, str(len(some)), _with_interval(some, rng)] for name, some in samples if some]
    print_table(["prover", "classes in the sample", "core-hours"], rows)


def _with_interval(sample: list[float], rng: random.Random) -> str:
    means = [statistics.fmean(rng.choices(sample, k=len(sample))) for _ in range(4000)]
    low, *_, high = statistics.quantiles(means, n=40)
    return f"{statistics.fmean(sample):,.0f} ({low:,.0f} to {high:,.0f})"
