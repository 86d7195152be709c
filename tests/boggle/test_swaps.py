import dataclasses

import pytest
import tile_oracle

from wordsolver import Grid, InputError, Lexicon, LimitError, Rules, TimeLimitError
from wordsolver._core.watch import Watch
from wordsolver.boggle.readings import swaps_on
from wordsolver.boggle.swaps import best_with_swaps
from wordsolver.model.folding import Folding

SPELLCAST = Rules.named("spellcast")
GAMES = [SPELLCAST, Rules.named("wordament"), Rules(min_length=1, points=(5, 1, 9, 2))]


def solve(grid, words, rules, swaps, top=None):
    return best_with_swaps(Grid(grid), Lexicon(words), rules, swaps, top, Watch())


def check(grid, words, rules, swaps):
    plays = {word: found for word in words if (found := tile_oracle.plays(grid, word, rules, swaps))}
    best = {word: max(found.values()) for word, found in plays.items()}
    entries = solve(grid, words, rules, swaps)
    assert [entry.word for entry in entries] == sorted(best, key=lambda word: (-best[word][0], word))
    for word, points, path in entries:
        assert (points, plays[word][path]) == (best[word][0], best[word])
        assert len(swaps_on(Grid(grid), path, word, Folding(), rules.q)) == -best[word][1]
    for top in 0, 1, 3:
        assert solve(grid, words, rules, swaps, top) == entries[:top]


@pytest.mark.parametrize("seed", range(60))
def test_every_word_has_the_oracles_best_path(seed):
    check(*tile_oracle.random_game(seed, GAMES[seed % 3]), swaps=seed % 4)


@pytest.mark.parametrize("seed", range(6))
def test_boards_of_any_size(seed):
    shapes = [(8, 8), (9, 8), (1, 64), (2, 70), (66, 1), (5, 13)][seed % 6 :][:1]
    grid, words, rules = tile_oracle.random_game(seed, SPELLCAST, shapes, "aetqbcdfghik")
    check(grid, words, rules, 1)


def test_an_alphabet_of_rare_letters():
    letters = "".join(map(chr, range(0x4E00, 0x4E00 + 1200)))
    words = [letters[at : at + 3] for at in range(0, 1200, 3)]
    rules = dataclasses.replace(SPELLCAST, values={letters[1198]: 9, letters[1]: 4})
    grid = [[letters[1197], letters[0] + ":DW"], [letters[2], letters[1199]]]
    assert [entry[:2] for entry in solve(grid, words, rules, 1)] == [(words[-1], 18), (words[0], 8)]
    assert [entry[:2] for entry in solve(grid, words, rules, 3, top=1)] == [(words[-1], 18)]


def test_a_swap_keeps_the_bonus_and_scores_as_the_new_letter():
    grid = Grid("c a:TL t")
    (entry,) = solve(grid, ["cut"], SPELLCAST, 1)
    assert entry.points == 5 + 3 * 4 + 2
    assert swaps_on(grid, entry.path, "cut", Folding(), "q") == {(0, 1): "u"}


def test_a_hole_cannot_be_swapped():
    assert solve("c # t", ["cut"], SPELLCAST, 3) == []


def test_what_cannot_be_done_is_refused():
    with pytest.raises(InputError, match="at most 3"):
        solve("abcd", ["cab"], SPELLCAST, 4)
    with pytest.raises(LimitError, match="at most"):
        solve([["a:TW"] * 30], ["a" * 30], SPELLCAST, 1)
    with pytest.raises(TimeLimitError):
        best_with_swaps(Grid(["seat" * 20] * 80), Lexicon.english(), SPELLCAST, 3, None, Watch(0.01))


@pytest.mark.parametrize("seed", range(12))
def test_only_paths_through_some_cells(seed):
    grid, words, rules = tile_oracle.random_game(seed, SPELLCAST, [(3, 3)])
    swaps, cells = 1 + seed % 2, {divmod(seed % 9, 3), divmod(seed * 5 % 9, 3)}
    ranks = [
        (word, rank)
        for word in words
        for path, rank in tile_oracle.plays(grid, word, rules, swaps).items()
        if cells <= set(path)
    ]
    entries = best_with_swaps(Grid(grid), Lexicon(words), rules, swaps, None, Watch(), list(cells))
    assert {word: points for word, points, path in entries if cells <= set(path)} == {
        word: rank[0] for word, rank in sorted(ranks)
    }
