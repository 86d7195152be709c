"""The small calls that most programs make, each beside what a user would write or run instead."""

from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.peers import optional
from benchmarks.timing import Job, against, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Grid, Lexicon, find_words, search

SIDE, WORDS = 17, 40
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]

Puzzle = tuple[list[str], list[str]]


def make_puzzle(work: Workloads, number: int) -> Puzzle:
    """Rows of random letters, and the words that were hidden in them."""
    rng, cells, words = work.random(f"puzzle {number}"), {}, []
    short = [word for word in rng.sample(work.words, 2000) if 4 <= len(word) <= 8 and word != word[::-1]]
    while len(words) < WORDS:
        word, (down, right), row, col = rng.choice(short), rng.choice(STEPS), *rng.choices(range(SIDE), k=2)
        line = {(row + down * at, col + right * at): letter for at, letter in enumerate(word)}
        fits = all(
            0 <= r < SIDE and 0 <= c < SIDE and cells.get((r, c), it) == it for (r, c), it in line.items()
        )
        if fits and word not in words:
            cells |= line
            words.append(word)
    return [
        "".join(cells.get((r, c)) or rng.choice(work.letters) for c in range(SIDE)) for r in range(SIDE)
    ], words


def plain_search(rows: list[str], word: str) -> list[list[int]]:
    def runs(row: int, col: int, down: int, right: int) -> bool:
        last = len(word) - 1
        if not (0 <= row + down * last < SIDE and 0 <= col + right * last < SIDE):
            return False
        return all(rows[row + down * at][col + right * at] == letter for at, letter in enumerate(word))

    starts = ([row, col] for row in range(SIDE) for col in range(SIDE) if rows[row][col] == word[0])
    return [start for start in starts if any(runs(*start, *step) for step in STEPS)]


def every_line(rows: list[str]) -> str:
    """All the lines of a grid, both ways, as one text."""
    padded = "".join(row + "\n" for row in rows)
    lines = [padded[start::step] for step in (1, SIDE, SIDE + 1, SIDE + 2) for start in range(step)]
    forwards = "\n".join(lines)
    return f"{forwards}\n{forwards[::-1]}"


def plain_puzzle(rows: list[str], words: list[str]) -> list[str]:
    text = every_line(rows)
    return [word for word in words if word in text]


def puzzles(work: Workloads, rounds: int) -> None:
    """One call on a 17×17 word search with 40 words: its time, and its lead over the rival."""
    book, table = [make_puzzle(work, number) for number in range(50)], []

    def contest(
        call: str,
        rival: str,
        inputs: Sequence[tuple[Any, ...]],
        ours: Callable[..., Any],
        theirs: Callable[..., Any],
        digest: Callable[[Any], Any] = lambda result: result,
    ) -> None:
        def job(function: Callable[..., Any]) -> Job:
            def run() -> None:
                for arguments in inputs:
                    function(*arguments)  # and the result is dropped, as part of the call's cost

            return Job(run, lambda _: [digest(function(*arguments)) for arguments in inputs])

        times = {
            name: t / len(inputs)
            for name, t in race({"ours": job(ours), "rival": job(theirs)}, 6 * rounds).items()
        }
        table.append([call, rival, duration(times["rival"]), against(times["ours"], times["rival"])])

    single = [(rows, word) for rows, words in book for word in words[:4]]
    contest("`search`, one word", "plain Python", single, search, plain_search)
    contest(
        "`find_words` from strings, and `answers()`",
        "`in` on the unrolled lines, which gives no places",
        book,
        lambda rows, words: find_words(rows, words).answers(),
        plain_puzzle,
        lambda found: [getattr(each, "word", each) for each in found],
    )
    if rust := optional("ahocorasick_rs"):
        built = [
            (
                Grid(rows),
                Lexicon(words),
                rust.AhoCorasick(words, implementation=rust.Implementation.DFA),
                every_line(rows),
            )
            for rows, words in book[:5]
        ]
        contest(
            "`find_words`, with `Grid` and `Lexicon` built",
            "ahocorasick_rs, built, on the unrolled lines",
            built * 40,
            lambda grid, lexicon, _, __: find_words(grid, lexicon),
            lambda _, __, automaton, text: automaton.find_matches_as_indexes(text, overlapping=True),
            len,
        )
    print_table(["call", "rival", "theirs", "ours"], table)
