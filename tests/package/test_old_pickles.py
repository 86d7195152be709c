"""Values that release 1.0 pickled open whole."""

import base64
import json
import pickle
from pathlib import Path

import pytest

import wordsolver as ws

STORED = json.loads((Path(__file__).parents[1] / "fixtures/release-1.0-pickles.json").read_text())
WORDS = ["cat", "cow", "Café", "red fox", "quit", "quite", "tie", "emu"]
GRID = ["CATXLEVEL", "XOXREDFOX", "XXWCAFEXX"]
BOARD = "Qu I T/S E A"

EXPECTED = {
    "grid": lambda: ws.Grid.parse(BOARD),
    "rules": lambda: ws.Rules(min_length=2, points=[0, 5], wrap=True),
    "match": lambda: ws.find_words(GRID, WORDS)[0],
    "matches": lambda: ws.find_words(GRID, WORDS),
    "entry": lambda: ws.Entry("quite", 2, ((0, 0), (0, 1), (0, 2), (1, 1))),
    "direction": lambda: ws.Direction.VERTICAL_UP,
}


def opened(name):
    return pickle.loads(base64.b64decode(STORED[name]))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_value_equals_the_same_one_made_today(name):
    assert opened(name) == EXPECTED[name]()


def test_old_rules_still_score():
    assert ws.solve_boggle("te/as", ["at", "tea"], rules=opened("rules")).score == 10


def test_a_lexicon():
    assert list(opened("lexicon")) == WORDS
    assert ws.solve_boggle(BOARD, opened("lexicon")).words == ["quite", "quit", "tie"]


def test_matches_still_give_their_answers():
    assert [match.word for match in opened("matches").answers()] == ["cat", "cow", "red fox"]
    assert opened("matches").missing() == ["Café", "quit", "quite", "tie", "emu"]


def test_a_solution():
    solution = opened("solution")
    assert (solution.board, solution.score) == (ws.Grid.parse(BOARD), 4)
    assert solution.words == ["quite", "quit", "tie"]
    assert "TIE" in solution
    assert list(solution)[2] == ("tie", 1, ((0, 2), (0, 1), (1, 1)))


def test_a_hint_and_an_audit():
    hint, audit = opened("hint"), opened("audit")
    assert (hint.word, hint.kind, hint.start, hint.flag) == ("Café", "accents", (2, 3), "--ignore-accents")
    assert not audit.ok
    assert [fault.word for fault in audit.faults] == ["Café", "quit", "quite", "tie", "emu"]
    assert (audit.faults[0].hints, audit.leftover) == ((hint,), "XLEVELXXXXCAFEXX")
