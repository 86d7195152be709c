"""Ordinary lists that look a little like lists with counts or definitions, and keep every word."""

import json

import pytest

from wordsolver import Lexicon

RIVER, FARM = ["otter", "heron", "red fox"], ["cow", "pig", "hen"]
TITLES = ["Chess", "Monopoly", "Star Wars: A New Hope", "Catan", "Dead of Winter: A Crossroads Game", "Uno"]
GIFTS = ["12 drummers", "11 pipers", "10 lords", "9 ladies"]
THEMES = {"river": RIVER, "farm": FARM}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            json.dumps({"description": "A list of animals", "source": "https://example.org", "pets": FARM}),
            FARM,
        ),
        (
            json.dumps([{"id": 7, "title": f"On the {k}", "words": v} for k, v in THEMES.items()]),
            RIVER + FARM,
        ),
        (
            json.dumps({k: {"description": f"A day on the {k}", "words": v} for k, v in THEMES.items()}),
            RIVER + FARM,
        ),
        (
            "easy: red fox, otter, polar bear, heron\nhard: sea lion, badger, blue whale, rabbit\n",
            ["red fox", "otter", "polar bear", "heron", "sea lion", "badger", "blue whale", "rabbit"],
        ),
        ("\n".join(TITLES), TITLES),
        ("".join(f"{number}. {gift}\n" for number, gift in enumerate(GIFTS, 1)), GIFTS),
    ],
)
def test_every_word_is_kept(text, words, tmp_path):
    (tmp_path / "list.txt").write_text(text)
    assert list(Lexicon.from_file(tmp_path / "list.txt")) == words


def test_a_label_before_a_few_entries_is_not_taken_for_a_clue_in_silence(tmp_path, caplog):
    (tmp_path / "list.txt").write_text(
        "easy: red fox, otter, polar bear\nhard: sea lion, badger, blue whale\n"
    )
    assert len(Lexicon.from_file(tmp_path / "list.txt")) == 6 or "is a guess" in caplog.text
