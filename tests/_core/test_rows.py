"""The scan of a plain grid's text, against regular expressions."""

import random
import re

from wordsolver._core.rows import ascii_cells, may_have_blank_line


def test_cells_are_taken_only_from_lines_that_are_like_the_model():
    chance, taken = random.Random(1), 0
    for _ in range(3000):
        indent, gap, end = (
            chance.choice(each) for each in (["", "  "], ["", " ", ", ", " | "], ["\n", ",\n"])
        )
        cols = chance.choice([1, 2, 5, 40, 70])
        rows = [indent + gap.join(chance.choices("abzAZ" * 9 + "#_.?*", k=cols)) + end for _ in range(3)]
        text = list("".join(rows))
        for _ in range(chance.randrange(2)):
            text[chance.randrange(len(text))] = chance.choice("@[`{1 ,\né\0q")
        text = "".join(text)[: None if chance.random() < 0.9 else -1]
        row = re.escape(indent) + re.escape(gap).join(["([A-Za-z#_.?*])"] * cols) + re.escape(end)
        is_like = re.fullmatch(f"(?:{row})+", text)
        expected = "".join(map("".join, re.findall(row, text))) if is_like else None
        assert ascii_cells(text, rows[0], len(indent), len(gap) + 1, cols) == expected, text
        taken += bool(is_like)
    assert 1000 < taken < 2000


def test_cells_outside_the_model_are_refused():
    assert ascii_cells("ab\n", "ab\n", 0, 1, 4) is ascii_cells("ab\n", "ab\n", 0, 1, 0) is None


def test_a_blank_line_is_never_missed():
    chance = random.Random(2)
    for _ in range(3000):
        text = "".join(chance.choices("aa \t\n", k=chance.randrange(9)))
        assert may_have_blank_line(text) == bool(re.search(r"(?m)^[ \t]*\n", text)), text
    assert may_have_blank_line("é\n")
