"""Large boards with many wildcards, and with many bonuses and some swaps."""

import functools
from collections.abc import Sequence

from benchmarks.timing import Job, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Grid, solve_boggle
from wordsolver.boggle.solution import Entry

_BONUSES = ["{}:DL", "{}:TL", "{}:DW", "{}:TW"]


def _board(work: Workloads, side: int, percent: int, marks: Sequence[str], uniform: bool = False) -> Grid:
    """Random letters, some of which have a mark. Each mark is a format for one cell."""
    cells, rng = list("".join(work.rows(side, side, uniform=uniform))), work.random(f"marks {side} {percent}")
    for at in rng.sample(range(len(cells)), len(cells) * percent // 100):
        cells[at] = rng.choice(marks).format(cells[at])
    return Grid([cells[at : at + side] for at in range(0, len(cells), side)])


def large_wildcards(work: Workloads, rounds: int) -> None:
    """`solve_boggle` with wildcards, every word and path read, on one thread, beside the board without."""

    def entries(board: Grid) -> list[Entry]:
        return list(solve_boggle(board, work.lexicon, threads=1))

    cases = [(side, 10, uniform) for uniform in (False, True) for side in (20, 50, 100)]
    rows = []
    for side, percent, uniform in [*cases, (300, 1, False), (20, 30, False)]:
        boards = {
            "plain": _board(work, side, 0, [], uniform),
            "wild": _board(work, side, percent, "?", uniform),
        }
        jobs = {name: Job(functools.partial(entries, board)) for name, board in boards.items()}
        times = race(jobs, min(rounds, 3), same_result=False)
        letters = "uniform" if uniform else "English"
        rows.append([f"{side}×{side}, {letters}", f"{percent}%", *map(duration, times.values())])
    print_table(["board", "wild", "without wildcards", "with them"], rows)


def large_swaps(work: Workloads, rounds: int) -> None:
    """The best five words by SpellCast's rules, on boards with a bonus on a tenth of the cells."""
    rows = []
    for side, swaps in (10, 2), (20, 2), (40, 1), (40, 2), (40, 3), (100, 2):
        board = _board(work, side, 10, _BONUSES)
        solve = functools.partial(solve_boggle, board, work.lexicon, rules="spellcast", swaps=swaps, top=5)
        times = race({"five": Job(solve)}, min(rounds, 3), same_result=False)
        rows.append([f"{side}×{side}", str(swaps), duration(times["five"])])
    print_table(["board", "swaps", "the best five words"], rows)
