"""Grids that repeat a few letters, where words nest and occurrences far outnumber the cells."""

import random

import oracle
import pytest

from wordsolver import Grid, Lexicon, LimitError, find_words
from wordsolver._core import watch
from wordsolver._core.lines.scanner import Scanner, filter_for
from wordsolver.engine import kernels
from wordsolver.lines import bands, scan
from wordsolver.lines.audit import Cover
from wordsolver.lines.scan import Scan

WORK_BETWEEN_CHECKS = 1 << 21


def runs(longest):
    return ["a" * length for length in range(1, longest + 1)]


def plain(matches):
    return [(match.word, match.direction, match.cells) for match in matches]


@pytest.fixture
def work_of(monkeypatch):
    """The work that a task reports, rounded down. A watch with a time limit reads the clock at each check."""

    def measure(task):
        checks = []
        monkeypatch.setattr(watch, "monotonic", lambda: checks.append(None) or 0)
        result = task(watch.Watch(time_limit=1))
        return result, (len(checks) - 1) * WORK_BETWEEN_CHECKS

    return measure


@pytest.fixture
def scanned(monkeypatch):
    """For each band that is scanned: its cells, and whether it overflowed."""
    log = []

    class Recording:
        def __init__(self, *arguments):
            self.scanner = Scanner(*arguments)

        def scan(self, top, bottom, left, right, *rest):
            hits = self.scanner.scan(top, bottom, left, right, *rest)
            log.append(((bottom - top) * (right - left), hits is None))
            return hits

    monkeypatch.setattr(bands, "Scanner", Recording)
    return log


def scanner_for(side, words, wrap):
    query = Scan(Grid(["a" * side] * side), Lexicon(words), wrap=wrap).query
    return Scanner(query, filter_for(query), kernels.current())


@pytest.mark.parametrize("seed", range(40))
def test_long_words_that_nest(kernel, seed):
    """Some are palindromes and some only begin and end alike. A long cell can make either a repeat."""
    rng = random.Random(seed)
    cells = ["a"] * 12 + ["b"] + ["aa", "ab"] * (seed % 3 == 0)
    grid = [rng.choices(cells, k=13) for _ in range(rng.choice([1, 2, 3, 4]))]
    words = [*runs(13), *("".join(row[start : start + 10]) for row in grid for start in range(3))]
    words = [*rng.sample(words, 10), "aaaabaaaa", "aaabaaaaa"]
    chosen = {"wrap": seed % 2 == 1, "directions": rng.sample(list(oracle.DIRECTIONS), rng.choice([3, 8]))}
    expected = oracle.occurrences(grid, words, **chosen)
    matches = find_words(grid, words, **chosen)
    assert plain(matches) == expected
    assert plain(matches.answers()) == oracle.answers(expected, words)


@pytest.mark.parametrize("seed", range(12))
def test_short_words_far_inside_long_ones(seed):
    rng = random.Random(seed)
    grid = [rng.choices("ab", [70, 1], k=45) for _ in range(2)]
    grid = [list(column) for column in zip(*grid, strict=True)] if seed % 2 else grid
    words = ["a", "aaa", "a" * rng.randint(26, 45), "a" * rng.randint(26, 35) + "b"]
    expected = oracle.answers(oracle.occurrences(grid, words, wrap=seed % 3 == 0), words)
    assert plain(find_words(grid, words, wrap=seed % 3 == 0).answers()) == expected


@pytest.mark.parametrize(("side", "wrap"), [(130, False), (90, True)])
def test_an_occurrence_costs_the_same_however_long_it_is(work_of, side, wrap):
    scanner = scanner_for(side, runs(side), wrap)
    count, work = work_of(lambda watch: scanner.count(0, side, 0, side, watch))
    assert count < work < 12 * count


@pytest.mark.parametrize("longest", [20, 200])
def test_a_scan_stops_as_soon_as_it_overflows(work_of, longest):
    scanner = scanner_for(200, runs(longest), False)
    assert work_of(lambda watch: scanner.scan(0, 200, 0, 200, 1000, watch)) == (None, 0)


@pytest.mark.parametrize("threads", [1, 3])
def test_bands_shrink_once_and_grow_again(monkeypatch, scanned, threads):
    grid, words = ["a" * 20] * 30 + ["b" * 20] * 600 + ["a" * 20], runs(8)
    expected = find_words(grid, words)
    monkeypatch.setattr(bands, "_BAND_CELLS", 1)
    monkeypatch.setattr(bands, "_BAND_HITS", 400)
    assert find_words(grid, words, threads=threads) == expected
    if threads == 1:  # more threads also start on bands that turn out to have the wrong size
        assert sum(overflowed for _, overflowed in scanned) <= 5
        assert min(scanned)[0] < 20 and max(cells for cells, overflowed in scanned if not overflowed) > 2000


def test_a_small_grid_is_refused_after_one_scan(monkeypatch, scanned):
    monkeypatch.setattr(scan, "MAX_OCCURRENCES", 1000)
    with pytest.raises(LimitError):
        find_words(["a" * 20] * 20, runs(20))
    assert scanned == []


def test_a_large_grid_is_refused_just_past_the_limit(monkeypatch):
    monkeypatch.setattr(bands, "_BAND_CELLS", 1)
    monkeypatch.setattr(scan, "MAX_OCCURRENCES", 400)
    assert len(find_words(["aa"] * 200, ["a"])) == 400
    with pytest.raises(LimitError):
        find_words(["a"] * 401, ["a"])


def test_a_cover_keeps_only_the_outermost_matches():
    matches = find_words(["aaab", "aaax"], [*runs(3), "ab"], directions=["E"])
    assert [(match.word, match.start) for match in Cover(matches).outermost] == [
        ("aaa", (0, 0)),
        ("ab", (0, 2)),
        ("aaa", (1, 0)),
    ]
