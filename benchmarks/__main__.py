"""Runs the suites and prints a Markdown table for each. A result that differs from a peer's is an error."""

import argparse
import platform
import tempfile
from pathlib import Path

from benchmarks import (
    bulk,
    calls,
    dictionaries,
    games,
    kernels,
    large_boards,
    loading,
    making,
    one_board,
    parallel,
    proofs,
    repeats,
)
from benchmarks.workloads import Workloads
from wordsolver import Lexicon, __version__

SUITES = {
    suite.__name__: suite
    for suite in (
        calls.puzzles,
        one_board.board_calls,
        one_board.tile_costs,
        one_board.query_costs,
        games.guesses,
        games.swaps,
        large_boards.large_wildcards,
        large_boards.large_swaps,
        kernels.boards,
        bulk.surveys,
        bulk.arrays,
        kernels.lines,
        kernels.huge,
        kernels.costs,
        kernels.bounded,
        repeats.repeats,
        parallel.threads,
        loading.building,
        loading.shaping,
        dictionaries.dictionaries,
        dictionaries.strands,
        dictionaries.guessing,
        making.making_searches,
        making.making_more,
        loading.startup,
        loading.large_files,
        bulk.records,
        parallel.dask,
        proofs.proofs,
        proofs.whole_proof,
        proofs.proof_estimate,
    )
}
LONG = ("whole_proof", "proof_estimate")  # each takes many minutes, so they run only when named


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all but {' and '.join(LONG)})"
    )
    parser.add_argument("--words", type=Path, help="an English word list (default: the bundled one)")
    parser.add_argument(
        "--large-list", type=Path, help="a list of millions of words, for `building` and `shaping`"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5, help="turns for each contender")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")

    words = Lexicon.from_file(options.words) if options.words else Lexicon.english()
    print(f"wordsolver {__version__}, Python {platform.python_version()}, {len(words):,} words\n")
    with tempfile.TemporaryDirectory() as folder:
        work = Workloads(words, options.seed, Path(folder), options.large_list)
        for name in options.suites or [name for name in SUITES if name not in LONG]:
            print(f"## {name}\n\n{SUITES[name].__doc__}\n", flush=True)
            SUITES[name](work, options.rounds)


if __name__ == "__main__":
    main()
