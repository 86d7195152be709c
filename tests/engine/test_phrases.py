"""Phrases with punctuation, in grids that write it and in grids that leave it out."""

import pickle
import random

import oracle
import pytest

from wordsolver import (
    Lexicon,
    audit,
    explain,
    find_snakes,
    find_words,
    guess_words,
    mend,
    search,
    solve_strands,
)

PHRASES = {
    "rock & roll": "ROCKROLL",
    "AC/DC": "ACDC",
    "Ready, steady, go": "READYSTEADYGO",
    "Who's there?": "WHOSTHERE",
    "¡Olé!": "OLÉ",
    "Rocky II: “Redux”": "ROCKYIIREDUX",
    "colo(u)r": "COLOUR",
    "你好，世界！": "你好世界",
    "1,000": "1000",
}


def spelled(grid, words):
    matches = find_words(grid, words)
    return {match.word: "".join(matches.grid[cell] for cell in match.cells) for match in matches.answers()}


@pytest.mark.parametrize(("phrase", "letters"), PHRASES.items())
def test_a_phrase_is_found_by_its_letters(phrase, letters):
    grid, cells = [f"X{letters}Z"], tuple((0, col + 1) for col in range(len(letters)))
    assert search(grid, phrase) == [[0, 1]]
    for matches in (find_words(grid, [phrase, "no/pe"]), find_snakes(grid, [phrase, "no/pe"])):
        for each in (matches, pickle.loads(pickle.dumps(matches))):
            assert [(answer.word, answer.cells) for answer in each.answers()] == [(phrase, cells)]
            assert (each.missing(), each.leftover()) == (["no/pe"], "XZ")
    assert audit(grid, [phrase]).ok
    assert solve_strands([list(letters)], [phrase]).words == [phrase]


def test_a_mark_in_a_cell_counts_first():
    grid = ["R&BXRB", "ATTXXX", "OH&NOX"]
    assert spelled(grid, ["R&B", "AT&T", "Oh & no!"]) == {"R&B": "R&B", "AT&T": "ATT", "Oh & no!": "OH&NO"}
    assert search(grid, "R&B") == [[0, 0]]


def test_entries_that_differ_in_a_mark_stay_apart():
    words = Lexicon(["1/2", "12", "3/4", "C++", "C", "R&B", "RB"])
    grid = [list(row) for row in ("1/2X12", "C++X34", "R&BXRB")]
    assert spelled(grid, words) == {word: word for word in words if word != "3/4"}
    assert spelled(["12XCXRB"], words) == {"12": "12", "C": "C", "RB": "RB"}
    assert (len(words), "R&B" in words, "34" in words) == (7, True, False)


@pytest.mark.parametrize("word", ["c?t", "?ct", "ct??", "c+t", "?", ":)"])
def test_what_is_no_punctuation(word):
    assert find_words(["CT"], [word]).missing() == [word]


def test_a_compiled_list_serves_any_grid(tmp_path):
    filler = [f"w{number}" for number in range(9000)]
    Lexicon([*filler, "Bär & Maus"], language="de").save(tmp_path / "list.lex")
    words = Lexicon.from_file(tmp_path / "list.lex")
    for row in ("BAERMAUS", "BAER&MAUS", "BAERMAUS"):
        assert spelled([row], words) == {"Bär & Maus": row}


def test_hints_audits_and_guesses():
    typo, turned = explain(find_words(["ROCKRALL", "XXCDCAXX"], ["rock & roll", "AC/DC"], directions="E"))
    assert typo.message.startswith("rock & roll: the grid has ROCKRALL")
    assert (typo.word, typo.kind, turned.word, turned.kind) == (
        "rock & roll",
        "wrong_letter",
        "AC/DC",
        "direction",
    )
    assert turned.remedies[0].option == "directions"

    grid, words = ["ACDCX", "QZWKV", "ACDCX", "WOWJK"], ["AC/DC", "Wow!"]
    report = audit(grid, words)
    assert [(fault.word, fault.kind) for fault in report.faults] == [("AC/DC", "repeated")]
    assert report.palindromes == ("Wow!",)
    assert mend(grid, words).audit.ok
    assert [match.word for match in guess_words(["XROCKROLLQ"], ["rock & roll"], count=1)] == ["rock & roll"]


def test_against_the_oracle():
    """What the grid spells as listed is found just so, and anything else only by an entry's own letters."""
    rng = random.Random(1)
    for _ in range(300):
        symbols = "ab" * 3 + rng.choice(["", "&", "&,"])
        grid = [rng.choices(symbols, k=5) for _ in range(4)]
        words = list({"".join(rng.choices("aabb&,", k=rng.randint(2, 5))): 0 for _ in range(6)})
        matches = find_words(grid, words)
        for word in words:
            places = [match.cells for match in matches if match.word == word]
            bare = word.replace("&", "").replace(",", "")
            has_rival = sum(other.replace("&", "").replace(",", "") == bare for other in words) > 1
            assert all(
                "".join(grid[r][c] for r, c in cells).replace("&", "").replace(",", "") == bare
                for cells in places
            )
            if exact := oracle.occurrences(grid, [word]):
                assert [len(cells) for cells in places] == [len(word)] * len(exact)
            elif bare and not has_rival and oracle.occurrences(grid, [bare]):
                assert places
            assert (word in matches.missing()) == (not places)
