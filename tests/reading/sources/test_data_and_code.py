"""JSON and code whose names mislead, or that hold more than the puzzle."""

import json

import pytest
from document_files import GRID, ROWS, WORDS

from wordsolver import read_puzzles

CELLS, NESTED = list("".join(ROWS)), list(map(list, ROWS))


def code(**values):
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())


FILES = {
    "a flat copy": code(rows=ROWS, cells=CELLS, words=WORDS),
    "a flat copy first": json.dumps({"cells": CELLS, "grid": NESTED, "words": WORDS}),
    "a width in a variable": code(COLS=6, letters=CELLS, words=WORDS),
    "an alphabet": code(letters=list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), grid=ROWS, words=WORDS),
    "a grid named word": json.dumps({"word": NESTED, "result": [{"word": w, "image": "a"} for w in WORDS]}),
    "words letter by letter": json.dumps({"grid": ROWS, "words": list(map(list, WORDS))}),
    "clues that are the words": json.dumps({"grid": ROWS, "clues": WORDS}),
    "clues with answers": json.dumps(
        {"grid": ROWS, "clues": [{"clue": "A b c", "answer": w} for w in WORDS]}
    ),
    "clues beside the words": json.dumps(
        {"grid": ROWS, "words": WORDS, "clues": ["Pet", "Milk", "Sea", "Egg"]}
    ),
    "other activities": json.dumps(
        {
            "memory": {"cols": 6, "rows": 1, "cells": list("AEIAEI")},
            "search": {"board": {"cols": 6, "rows": 5, "text": ROWS}, "clues": WORDS},
        }
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_puzzle_in_each_form(name):
    (puzzle,) = read_puzzles(FILES[name].encode())
    assert (puzzle.grid, tuple(puzzle.words), puzzle.sure) == (GRID, WORDS, True)


def test_cells_with_no_width_are_a_doubt():
    (puzzle,) = read_puzzles(code(cells=CELLS, words=WORDS).encode())
    assert not puzzle.sure
