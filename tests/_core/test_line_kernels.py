"""Every walker and kernel for lines, against the oracle."""

import functools
import itertools
import random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles, random_grid

from wordsolver import Grid, Lexicon, find_words, search
from wordsolver._core.lines.screen import Screen
from wordsolver._core.lines.sieve import sieves_for
from wordsolver.lines import bands, scan
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import trie_of

options = st.fixed_dictionaries(
    {
        "directions": st.just(set(oracle.DIRECTIONS))
        | st.sets(st.sampled_from(list(oracle.DIRECTIONS)), min_size=1),
        "wrap": st.booleans(),
        "min_length": st.integers(1, 6),
    }
)


def plain(matches):
    return [(match.word, match.direction, match.cells) for match in matches]


def check(grid, words, **chosen):
    expected = oracle.occurrences(grid, words, **chosen)
    assert plain(find_words(grid, words, **chosen)) == expected
    assert scan.Scan(Grid(grid), Lexicon(words), **chosen).count() == len(expected)
    return expected


@functools.cache
def occurrences(grid, words, wrap):
    """The oracle's, worked out once for all the kernels."""
    return oracle.occurrences(grid, words, wrap=wrap)


def use_filter(monkeypatch, make, words):
    """Whatever the length of the list."""
    made = make(trie_of(Lexicon(words)))
    monkeypatch.setattr(bands, "filter_for", lambda query: made)


@given(puzzles(9), options)
def test_kernel(kernel, monkeypatch, puzzle, chosen):
    use_filter(monkeypatch, lambda trie: sieves_for(trie, chosen["min_length"]), puzzle[1])
    check(*puzzle, **chosen)


@given(puzzles(9), options)
def test_screen(kernel, monkeypatch, puzzle, chosen):
    use_filter(monkeypatch, Screen, puzzle[1])
    check(*puzzle, **chosen)


@pytest.mark.parametrize(
    ("rows", "cols", "wrap", "count"),
    [(40, 64, False, 8), (3, 1100, True, 16), (17, 1030, False, 60), (2100, 1, True, 60)],
)
@pytest.mark.parametrize("extras", [["#"], ["#", "ab"]])
def test_words_that_cross_a_screens_patches(kernel, monkeypatch, rows, cols, wrap, count, extras):
    """Sixty such words take every bank, which makes the patches small."""
    rng = random.Random(rows)
    grid = random_grid(rng, [*"abcd" * 30, *extras], rows, cols)
    words = ["".join(rng.choices("abcd", k=rng.randint(4, 7))) for _ in range(count)]
    use_filter(monkeypatch, Screen, words)
    expected = occurrences(tuple(map(tuple, grid)), tuple(words), wrap)
    assert len(expected) > 30
    assert plain(find_words(grid, words, wrap=wrap)) == expected


@pytest.mark.parametrize("first", [0x41, 0x430, 0x4E00])
@pytest.mark.parametrize("letters", [26, 190, 400])
def test_a_screen_finds_rare_words_in_any_alphabet(kernel, first, letters):
    """So few lines pass that most vectors are skipped. Cells take one byte, of any value, or two."""
    rng = random.Random(first + letters)
    alphabet = [letter for letter in map(chr, range(first, first + letters)) if letter.isalpha()]
    grid = random_grid(rng, alphabet, 50, 70)
    words = []
    for down, right in [*oracle.DIRECTIONS.values()] * 2:
        row, col = rng.randrange(5, 45), rng.randrange(5, 65)
        words.append("".join(grid[row + down * step][col + right * step] for step in range(5)))
    assert len(check(grid, words)) >= 16


@given(puzzles(9), options)
def test_general_walker(monkeypatch, puzzle, chosen):
    use_filter(monkeypatch, lambda trie: None, puzzle[1])
    check(*puzzle, **chosen)


@given(puzzles(6), options)
def test_answers_missing_and_leftover(puzzle, chosen):
    grid, words = puzzle
    expected = oracle.answers(oracle.occurrences(grid, words, **chosen), words)
    matches = find_words(grid, words, **chosen)
    assert plain(matches.answers()) == expected
    found = {word for word, _, _ in expected}
    assert matches.missing() == [
        word
        for letters, word in oracle.listed(words).items()
        if word not in found and len(letters) >= chosen["min_length"]
    ]
    covered = {cell for _, _, cells in expected for cell in cells}
    assert matches.leftover() == "".join(
        cell
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        if cell != "#" and (r, c) not in covered
    )


@given(puzzles(6, longest=5))
def test_search_lists_every_start(puzzle):
    grid, (word, *_) = puzzle
    starts = {cells[0] for _, _, cells in oracle.occurrences(grid, [word], both_ends=True)}
    assert search(grid, word) == [list(start) for start in sorted(starts)]


@pytest.mark.parametrize(("rows", "cols", "wrap"), [(3, 1100, False), (130, 7, True), (7300, 1, False)])
def test_words_that_cross_tiles_and_bands(kernel, monkeypatch, rows, cols, wrap):
    monkeypatch.setattr(bands, "_BAND_CELLS", 1 if cols == 7 else 1 << 16)
    rng = random.Random(rows)
    grid = random_grid(rng, ["a", "b", "c"], rows, cols)
    words = ["".join(rng.choices("abc", k=rng.randint(4, 9))) for _ in range(300)]
    expected = check(grid, words, wrap=wrap)
    assert len(expected) > 1000
    assert plain(find_words(grid, words, wrap=wrap, threads=3)) == expected


def test_a_band_with_too_many_occurrences_is_split(kernel, monkeypatch):
    monkeypatch.setattr(bands, "_BAND_HITS", 40)
    monkeypatch.setattr(bands, "_MAX_BAND_CELLS", 25)
    assert len(check([["a"] * 30] * 5, ["a", "aa", "aaaaa", "aab"])) > 500


@pytest.mark.parametrize("letters", [5000, 30_000])
def test_thousands_of_distinct_letters(kernel, letters):
    rng = random.Random(letters)
    alphabet = [chr(0x20000 + number) for number in range(letters)]
    grid = random_grid(rng, alphabet, 20, 20)
    words = [*alphabet[::2], *(a + b for a, b in itertools.pairwise(alphabet))]
    words += ["".join(row[3:9]) for row in grid]
    assert len(check(grid, words)) > 100


@pytest.mark.parametrize(
    "options", [{}, {"case_sensitive": True}, {"ignore_accents": True}, {"language": "de"}]
)
@pytest.mark.parametrize("make", [Screen, lambda trie: sieves_for(trie, 1)])
def test_every_latin_1_cell_spells_what_it_folds_to(kernel, monkeypatch, make, options):
    row = list(map(chr, range(1, 256)))
    lexicon, folding = Lexicon(row, **options), Folding(**options)
    monkeypatch.setattr(bands, "filter_for", lambda query: make(trie_of(lexicon)))
    found = {match.start[1] for match in find_words([row], lexicon) if len(match.cells) == 1}
    assert found == {col for col, cell in enumerate(row) if folding.cell(cell) and cell in lexicon}
