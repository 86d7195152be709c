"""Other solvers, each used only if it is installed. Only their searching is timed."""

import collections
import functools
import importlib
import sys
from pathlib import Path
from typing import Any

from benchmarks.timing import Job


@functools.cache
def optional(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"{module} is not installed, so it is left out", file=sys.stderr)
        return None


@functools.cache
def _hybrid_trie(word_file: Path) -> Any:
    return optional("cpp_boggle").Trie.create_from_file(str(word_file))


def hybrid_boggler(word_file: Path, side: int) -> Any:
    """The C++ solver of danvk/hybrid-boggle, or None."""
    module = optional("cpp_boggle")
    return module and getattr(module, f"Boggler{side}{side}")(_hybrid_trie(word_file))


def hybrid_breaker(word_file: Path, shape: tuple[int, int], at_least: int) -> Any:
    """The prover of danvk/hybrid-boggle, with the settings that its README gives, or None."""
    module, breaker = optional("cpp_boggle"), optional("boggle.breaker")
    if not (module and breaker):
        return None
    trie, size = _hybrid_trie(word_file), f"{shape[0]}{shape[1]}"
    return breaker.HybridTreeBreaker(
        getattr(module, f"OrderlyTreeBuilder{size}")(trie),
        getattr(module, f"Boggler{size}")(trie),
        shape,
        at_least,
        switchover_score=8000 if shape == (4, 4) else 1.7 * at_least,
        log_breaker_progress=False,
    )


def unrolled(rows: list[str]) -> str:
    """Every line of the grid in all eight directions, as one text."""
    width = len(rows[0]) + 1
    flat = "\n".join(rows) + "\n"
    lines = "\n".join(flat[start::step] for step in (1, width - 1, width, width + 1) for start in range(step))
    return lines + "\n" + lines[::-1]


def line_scanners(rows: list[str], words: list[str]) -> dict[str, Job]:
    """Jobs whose digest counts each word's occurrences, a palindrome's from both ends."""
    text, jobs = unrolled(rows), {}
    data, patterns = text.encode(), [word.encode() for word in words]

    def tally(numbers: Any) -> collections.Counter[str]:
        return collections.Counter(words[number] for number in numbers)

    if rust := optional("ahocorasick_rs"):
        dfa = rust.BytesAhoCorasick(patterns, implementation=rust.Implementation.DFA)
        jobs["ahocorasick_rs"] = Job(
            lambda: dfa.find_matches_as_indexes(data, overlapping=True),
            lambda found: tally(number for number, _, _ in found),
        )
    if optional("ahocorasick"):
        automaton = pyahocorasick_automaton(words)
        jobs["pyahocorasick"] = Job(
            lambda: list(automaton.iter(text)), lambda found: tally(n for _, n in found)
        )
    if hyperscan := optional("hyperscan"):
        database = hyperscan.Database()
        database.compile(patterns, ids=list(range(len(words))), flags=0, literal=True)

        def scan() -> list[int]:
            found: list[int] = []
            database.scan(data, match_event_handler=lambda number, *_: found.append(number))
            return found

        jobs["hyperscan"] = Job(scan, tally)
    return jobs


def pyahocorasick_automaton(words: list[str]) -> Any:
    module = optional("ahocorasick")
    automaton = module.Automaton(module.STORE_INTS)
    for number, word in enumerate(words):
        automaton.add_word(word, number)
    automaton.make_automaton()
    return automaton
