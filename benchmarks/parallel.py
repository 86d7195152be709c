"""Threads, and a cluster."""

import functools

from benchmarks.peers import optional
from benchmarks.timing import Job, against, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Grid, Lexicon, find_words, optimize, score_boards, solve_boggle


def threads(work: Workloads, rounds: int) -> None:
    """Two threads against one."""
    small, large = Grid(work.rows(1000, 1000)), Grid(work.rows(3000, 3000))
    calls = {
        "dice4": (score_boards, work.rolled("classic", 50_000), work.lexicon, list),
        "dense4": (score_boards, work.near_record(20_000), work.lexicon, list),
        "dice5": (score_boards, work.rolled("big", 20_000), work.lexicon, list),
        "lines-a": (functools.partial(find_words, min_length=5), small, work.lexicon, list),
        "lines-b": (find_words, large, Lexicon(work.sample(5000)), list),
        "huge-english": (solve_boggle, small, work.lexicon, lambda solution: solution.words),
    }
    rows = []
    for name, (call, cells, lexicon, digest) in calls.items():
        jobs = {str(n): Job(functools.partial(call, cells, lexicon, threads=n), digest) for n in (1, 2)}
        times = race(jobs, 2 * rounds)
        rows.append([name, duration(times["1"]), against(times["2"], times["1"])])
    print_table(["workload", "one thread", "two threads"], rows)


def dask(work: Workloads, rounds: int) -> None:
    """Two local Dask worker processes against two threads."""
    if not (distributed := optional("distributed")):
        return
    texts = work.rolled("classic", 50_000) * 20
    calls = {
        "`score_boards`, a million 4×4": (functools.partial(score_boards, texts, work.lexicon), list),
        "`optimize`, 4×4, 16 restarts": (
            functools.partial(optimize, (4, 4), work.lexicon, seed=work.seed, restarts=16),
            lambda solution: solution.board,
        ),
    }
    rows = []
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        for name, (call, digest) in calls.items():
            jobs = {
                "threads": Job(functools.partial(call, threads=2), digest),
                "dask": Job(functools.partial(call, executor=client.get_executor()), digest),
            }
            times = race(jobs, min(rounds, 3))
            rows.append(
                [name, *map(duration, times.values()), f"{times['dask'] / times['threads'] - 1:+.0%}"]
            )
    print_table(["workload", "threads", "Dask", "overhead"], rows)
