"""Entries with punctuation stay whole where the grid spells them. The same marks still separate others."""

import pytest

from wordsolver import Lexicon, read_puzzles
from wordsolver.reading.puzzles import Typed, load_puzzles

GRID = """\
ROCKROLLXQZKT
ACDCXQWZKVBNM
READYSTEADYGO
WHOSTHEREXQZK
OTTERHERONZQX
XRBQZBADGERKV
"""
WORDS = ["rock & roll", "otter", "AC/DC", "Ready, steady, go", "R&B", "Who's there?", "badger"]
QUOTED = [f'"{word}"' if "," in word else word for word in WORDS]

LISTS = {
    "lines": ("\n".join(WORDS), WORDS),
    "capitals": ("\n".join(WORDS).upper(), [word.upper() for word in WORDS]),
    "numbered": ("\n".join(f"{number}. {word}" for number, word in enumerate(WORDS, 1)), WORDS),
    "commas": (", ".join(QUOTED), WORDS),
    "semicolons": ("; ".join(WORDS), WORDS),
    "columns": ("\t".join(WORDS[:4]) + "\n" + "\t".join(WORDS[4:]), WORDS),
    "spaces": ("otter AC/DC badger rock & roll", ["otter", "AC/DC", "badger", "rock & roll"]),
    "last of a sentence": ("otter, badger, rock & roll", ["otter", "badger", "rock & roll"]),
    "alone": ("Ready, steady, go", ["Ready, steady, go"]),
    "absent": ("otter\nsalt & pepper\nbadger\nheron", ["otter", "salt & pepper", "badger", "heron"]),
    "two words end to end": ("otter, heron", ["otter", "heron"]),
    "the same among others": ("otter, heron\nbadger, ready", ["otter", "heron", "badger", "ready"]),
    "an ampersand that separates": ("otter, ready, heron & badger", ["otter", "ready", "heron", "badger"]),
    "a remark that the grid goes on with": ("otter (h)\nheron (e)\nbadger (w)", ["otter", "heron", "badger"]),
}


@pytest.mark.parametrize("name", LISTS)
def test_a_list(name):
    text, words = LISTS[name]
    for files in ([GRID, text], [f"{GRID}\n{text}\n"], [f"{GRID}\nWords:\n{text}\n"]):
        (puzzle,) = read_puzzles(*(each.encode() for each in files))
        assert (list(puzzle.words), puzzle.sure) == (words, True)


def test_typed_words():
    for typed, words in ((WORDS, WORDS), (["otter, heron"], ["otter", "heron"])):
        (loaded,) = load_puzzles(GRID.encode(), [Typed(typed)])
        assert list(loaded.puzzle.words) == words


@pytest.mark.parametrize("bullet", ["", "- "])
def test_with_no_grid_to_ask(bullet, tmp_path):
    (tmp_path / "list.txt").write_text("".join(f"{bullet}{word}\n" for word in WORDS))
    assert list(Lexicon.from_file(tmp_path / "list.txt")) == WORDS
