"""The calls that a program makes for one board, and what wildcards and tiles add to them."""

from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.peers import hybrid_boggler
from benchmarks.timing import KERNELS, Job, against, duration, on_every_kernel, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Solution, score_boards, solve_boggle


def _each(call: Callable[[Any], Any], inputs: Sequence[Any]) -> Callable[[], list[Any]]:
    return lambda: list(map(call, inputs))


def board_calls(work: Workloads, rounds: int) -> None:
    """One call on a rolled 4x4 board, and its lead over what a program would call instead."""
    boards, lexicon = work.rolled("classic", 2000), work.lexicon
    peer = hybrid_boggler(work.word_file, 4)
    solution = solve_boggle("perslatgsineters", lexicon)
    words, entries = set(solution.words), {entry.word: entry for entry in solution}
    present, absent = solution.words[:1000], work.sample(1000)
    contests = {
        "every word and path; hybrid-boggle's `find_words`": (
            boards,
            lambda board: len(list(solve_boggle(board, lexicon))),
            peer and (lambda board: len(peer.find_words(board, False))),
        ),
        "the score; hybrid-boggle's `score`": (
            boards,
            lambda board: solve_boggle(board, lexicon).score,
            peer and peer.score,
        ),
        "`word in solution`; a set": (present + absent, lambda w: w in solution, lambda w: w in words),
        "`solution[word]`; a dict": (present, lambda word: solution[word], lambda word: entries[word]),
    }
    rows = []
    for name, (inputs, ours, theirs) in contests.items():
        jobs = on_every_kernel(_each(ours, inputs)) | (
            {"rival": Job(_each(theirs, inputs))} if theirs else {}
        )
        times = {who: seconds / len(inputs) for who, seconds in race(jobs, rounds).items()}
        rival = times.get("rival")
        rows.append([name, duration(rival) if rival else "", *(against(times[k], rival) for k in KERNELS)])
    print_table(["call; rival", "rival", *KERNELS], rows)


def query_costs(work: Workloads, rounds: int) -> None:
    """What a solution of a rolled 4x4 board can be asked: the time for a board, and its cost in solves."""
    boards, lexicon = work.rolled("classic", 500), work.lexicon
    solutions = [solve_boggle(board, lexicon) for board in boards]
    questions: dict[str, Callable[[Solution], Any]] = {
        "`cell_counts()`": Solution.cell_counts,
        "`lengths()`": Solution.lengths,
        "`through((1, 1))`": lambda solution: solution.through((1, 1)).score,
        "`starting_at((1, 1))`": lambda solution: solution.starting_at((1, 1)).score,
        "every path of the best word": lambda each: [list(each.paths(word)) for word in each.words[:1]],
    }
    solve = Job(_each(lambda board: solve_boggle(board, lexicon).score, boards))
    jobs = {name: Job(_each(ask, solutions)) for name, ask in questions.items()}
    times = race({"`solve_boggle`": solve} | jobs, rounds, same_result=False)
    rows = [
        [name, duration(seconds / len(boards)), f"{seconds / times['`solve_boggle`']:.1f}×"]
        for name, seconds in times.items()
    ]
    print_table(["call", "time", "cost"], rows)


def tile_costs(work: Workloads, rounds: int) -> None:
    """Rolled 4x4 boards with something added: the time for a board, and its cost in plain boards."""
    plain, lexicon, rng = work.rolled("classic", 300), work.lexicon, work.random("tiles")

    def marked(marks: Sequence[str]) -> list[list[str]]:
        """Each mark is a format for one cell."""
        boards = [list(board) for board in plain]
        for cells in boards:
            for mark, at in zip(marks, rng.sample(range(16), len(marks)), strict=True):
                cells[at] = mark.format(cells[at])
        return boards

    def scored(boards: list[str]) -> Job:
        return Job(lambda: score_boards(boards, lexicon, threads=1))

    def solved(boards: list[str], rules: str) -> Job:
        return Job(_each(lambda board: len(list(solve_boggle(board, lexicon, rules=rules))), boards))

    pairs = {
        f"`score_boards`, {count} wild": (scored(plain), scored(list(map("".join, marked("?" * count)))))
        for count in (1, 2, 3)
    }
    bonuses = [
        "/".join(" ".join(cells[row : row + 4]) for row in range(0, 16, 4))
        for cells in marked(["{}:DL", "{}:DL", "{}:TL", "{}:DW", "{}:TW"])
    ]
    pairs["every word and path, 5 bonuses"] = solved(plain, "word-hunt"), solved(bonuses, "wordament")
    rows = []
    for name, (easy, hard) in pairs.items():
        times = race({"easy": easy, "hard": hard}, rounds, same_result=False)
        each = [duration(seconds / len(plain)) for seconds in times.values()]
        rows.append([name, *each, f"{times['hard'] / times['easy']:.1f}×"])
    print_table(["workload", "plain", "with them", "cost"], rows)
