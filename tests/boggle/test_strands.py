"""Strands: exact covers against a plain oracle, and the setter's words from the board alone."""

import json
import os
import pickle
import random
from pathlib import Path

import pytest

from wordsolver import InputError, Lexicon, LimitError, TimeLimitError, feedback
from wordsolver.boggle.strands import solve_strands

# The rows wind to and fro: LEMON, CHERRY, BANANA, FRUIT BOWL, GRAPE, MELON, APRICOT and PEACH.
BOARD = "lemonc/byrreh/ananaf/obtiur/wlgrap/noleme/aprico/hcaept"


def cells_of(rows):
    return {(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "#"}


def touch(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def paths(rows, word, free, path=()):
    if len(path) == len(word):
        yield path
        return
    for cell in free:
        if rows[cell[0]][cell[1]] == word[len(path)] and (not path or touch(path[-1], cell)):
            yield from paths(rows, word, free - {cell}, (*path, cell))


def cover_sizes(rows, words, free):
    """The oracle: for each exact cover, its number of words. A word is left out, or laid on each path."""
    if not free or not words:
        return set() if free else {0}
    sizes = cover_sizes(rows, words[1:], free)
    for taken in {frozenset(path) for path in paths(rows, words[0], free)}:
        sizes |= {size + 1 for size in cover_sizes(rows, words[1:], free - taken)}
    return sizes


def check(rows, strands):
    for word, _, path in strands:
        assert "".join(rows[r][c] for r, c in path).lower() == word.lower().replace(" ", "")
        assert all(map(touch, path, path[1:]))
    assert sorted([cell for entry in strands for cell in entry.path] + strands.unused) == sorted(
        cells_of(rows)
    )
    assert len(set(strands.words)) == len(strands)
    if strands.spangram:
        down, across = map(set, zip(*strands.spangram.path, strict=True))
        assert strands.spangram in strands
        assert {0, len(rows) - 1} <= down or {0, len(rows[0]) - 1} <= across


def random_puzzle(rng):
    """Random walks that cover a board, less now and then a word, and with a few decoys."""
    height, width = rng.randint(1, 4), rng.randint(1, 4)
    rows = ["".join(rng.choices("abcd#", [4, 4, 4, 4, 1], k=width)) for _ in range(height)]
    free, words = cells_of(rows), []
    while free:
        path = [rng.choice(sorted(free))]
        while len(path) < 5 and (near := [c for c in sorted(free) if touch(c, path[-1]) and c not in path]):
            path.append(rng.choice(near))
        free -= set(path)
        words.append("".join(rows[r][c] for r, c in path))
    words = words[rng.random() < 0.4 :] + ["".join(rng.choices("abcd", k=3)) for _ in range(rng.randrange(3))]
    return rows, sorted(set(words))


@pytest.mark.parametrize("seed", range(4))
def test_given_words_have_a_cover_just_when_the_oracle_finds_one(seed):
    rng, outcomes = random.Random(seed), set()
    for _ in range(60):
        rows, words = random_puzzle(rng)
        sizes, count = cover_sizes(rows, words, cells_of(rows)), rng.choice([None, None, 2, 3, 4])
        outcomes.add(has_cover := count in sizes if count else bool(sizes))
        if not has_cover:
            with pytest.raises(InputError, match="every cell once"):
                solve_strands(list(map(list, rows)), words, count=count)
            continue
        strands = solve_strands(list(map(list, rows)), words, count=count)
        check(rows, strands)
        assert not strands.unused
        assert set(strands.words) <= set(words)
        assert count in (None, len(strands))
    assert outcomes == {True, False}


def test_the_board_alone_gives_the_words_and_a_phrase_for_the_spangram():
    strands = solve_strands(BOARD, count=8)
    check(BOARD.split("/"), strands)
    assert strands.spangram.word == "fruitbowl"
    assert set(strands.words) == {
        "lemon",
        "cherry",
        "banana",
        "fruitbowl",
        "grape",
        "melon",
        "apricot",
        "peach",
    }


def test_a_count_that_is_not_met_gets_a_note():
    with feedback.collecting() as notes:
        strands = solve_strands(BOARD, count=20)
    assert [note.message.endswith(f"The likeliest has {len(strands)}.") for note in notes] == [True]


def test_cells_that_no_word_takes_are_named():
    rows = ["otter", "qqxzq", "heron"]
    strands = solve_strands(rows)
    check(rows, strands)
    assert (strands.words, strands.unused) == (["otter", "heron"], [(1, col) for col in range(5)])


def test_paths_cross_only_if_they_must():
    assert [entry.path for entry in solve_strands("ab/cd", ["ad", "bc"])] == [
        ((0, 0), (1, 1)),
        ((0, 1), (1, 0)),
    ]
    assert solve_strands("ab/cd", ["ad", "bc", "ab", "cd"]).words == ["ab", "cd"]


def test_any_language_and_a_full_board_of_64_cells():
    rows = ["".join(chr(0x3B1 + (row + col * (row + 1)) % 17) for col in range(8)) for row in range(8)]
    strands = solve_strands([row.upper() for row in rows], Lexicon(rows, language="el"))
    assert sorted(strands.words) == sorted(rows)
    assert list(pickle.loads(pickle.dumps(strands))) == list(strands)


def test_an_error_says_why_there_is_no_cover():
    with pytest.raises(InputError, match="does not spell 'dust'"):
        solve_strands("cats/dogs", ["cats", "dust"])
    with pytest.raises(InputError, match="4 letters, and the board has 8"):
        solve_strands("cats/dogs", ["cats"])
    with pytest.raises(InputError, match="count must be at least 1"):
        solve_strands("cats/dogs", count=0)


def test_the_work_is_bounded():
    with pytest.raises(LimitError, match="may have 64 cells"):
        solve_strands(["a" * 9] * 8)
    with pytest.raises(LimitError, match="paths on this board"):
        solve_strands(["a" * 8] * 8, ["a" * 12])
    with pytest.raises(TimeLimitError):
        solve_strands(["a" * 8] * 8, ["a" * 40 + "b"], time_limit=0.05)


@pytest.fixture(scope="module")
def published():
    path = Path(os.environ.get("WORDSOLVER_TEST_DATA", "")) / "strands" / "puzzles.jsonl"
    if not path.is_file():
        pytest.skip("WORDSOLVER_TEST_DATA does not name a folder with strands/puzzles.jsonl")
    return list(map(json.loads, path.read_text().splitlines()))


def test_published_puzzles_from_their_words(published):
    for puzzle in published:
        words = [*puzzle["words"], puzzle["spangram"]]
        strands = solve_strands(puzzle["grid"], words)
        check(puzzle["grid"], strands)
        assert sorted(strands.words) == sorted(words)


def test_published_puzzles_from_the_board_alone(published):
    sample, found = published[1::8], []
    for puzzle in sample:
        strands = solve_strands(puzzle["grid"], count=len(puzzle["words"]) + 1)
        check(puzzle["grid"], strands)
        found.append([word in map(str.upper, strands.words) for word in puzzle["words"]])
    assert sum(map(sum, found)) >= 0.85 * sum(map(len, found))
    assert sum(map(all, found)) >= len(sample) / 2
