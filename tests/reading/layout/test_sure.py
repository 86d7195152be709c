"""A reading that may be wrong says where to look, a clear one does not, and other files are refused."""

import json
import random

import pytest
from pdf_drawing import WORDS as PRINTED_WORDS
from pdf_drawing import Drawing, letters
from samples import ROWS, WORDS, joined, lines, write

from wordsolver import Grid, InputError, read_puzzle, read_puzzles
from wordsolver.cli import main
from wordsolver.errors import NoPuzzleError, Remedy
from wordsolver.reading.layout.book import read_book
from wordsolver.reading.layout.check import check
from wordsolver.reading.page import Box, Options, Page, Token
from wordsolver.reading.puzzles import load_puzzles

SPACED = joined(" ")
FISH = ["NVGMUPMU", "OKYLUICR", "MFRUHKPY", "LWFCFEFT", "ATROUTLY", "SESGUDCD", "POBUIUIU", "LDMKTKPT"]
CAUGHT = ["TROUT", "PERCH", "SALMON", "PIKE"]
PROSE = [f"This is line {number} of a long letter to you." for number in range(14)]


def doubts(puzzle):
    return [note for note in puzzle.notes if note.kind == "unsure"]


SURE = {
    "a list": lines(SPACED, "", WORDS),
    "absent words among the others": lines(SPACED, "", WORDS[:3], "ZEBRA", WORDS[3:], "CAMEL"),
    "a title, a task and a footer": lines(
        "River animals",
        "",
        "Find the words. They may go backwards!",
        "",
        SPACED,
        "",
        WORDS,
        "",
        "Page 1 of 2",
    ),
    "a key": lines(SPACED, "", WORDS, "", "Answers", "OTTER (3, 10) W", "HERON (4, 10) W"),
    "clues": lines(SPACED, "", [f"{word} - it lives by the river" for word in WORDS]),
    "words that could be a heading": lines(
        ["WORDXQ", "ZKEYVB", "JMPTCD", "ANSWER"], "", "ANSWER   KEY", "WORD"
    ),
    "a grid alone": lines("Animals", "", SPACED),
    "plain, with no word found": lines(SPACED, "", "Words:", CAUGHT),
}


@pytest.mark.parametrize("name", SURE)
def test_a_clear_reading_is_sure(name):
    (puzzle,) = read_puzzles(SURE[name].encode())
    assert (puzzle.sure, doubts(puzzle)) == (True, [])


UNSURE = {
    "a title or a first word": (lines(SPACED, "", "ANIMALS", WORDS), 11, "'ANIMALS' was read as a part of"),
    "a last line or a footer": (lines(SPACED, "", WORDS, "", "GOOD LUCK"), 19, "'GOOD LUCK'"),
    "spelled text": (
        lines("Look out for the badger, as it is well hidden.", "", SPACED, "", "OTTER", "HERON", "STOAT"),
        1,
        "'badger' is in the grid",
    ),
    "a spelled heading": (
        lines(SPACED, "", "BADGER", "------", "OTTER", "HERON", "STOAT"),
        11,
        "'BADGER' is in",
    ),
    "a list with no grid": (
        lines(CAUGHT, "", "Puzzle 2", SPACED, "", WORDS),
        1,
        "another grid may be missing",
    ),
    "a row cut short": (lines(ROWS, "JIEY", "", "", "Words:", WORDS), 10, "'JIEY'"),
    "short words above": (lines("AT AN NO ON SO", "", "Look:", "", SPACED), 1, "may belong to the list"),
    "an odd entry": (lines(SPACED, "", WORDS[:3], "zebra", WORDS[3:]), 14, "'zebra' was read as a word"),
    "a gap in the list": (
        lines(
            "<pre>", SPACED, "</pre><ul>", "<li>OTTER<li>HERON<li><a href=x>ZEBRA</a><li>STOAT<li>NEWT</ul>"
        ),
        13,
        "'ZEBRA' was skipped",
    ),
    "a part that is spelled": (lines(SPACED, "", WORDS[1:], "OTTER CUBS"), 17, "only a part of it"),
    "spaces between commas": (lines(SPACED, "", "STOAT, OTTER BADGER, HERON, NEWT"), 11, "'OTTER BADGER'"),
    "a second column": (lines(SPACED, "", [f"{word},ZEBRA{word[0]}" for word in WORDS]), 11, "was skipped"),
    "a row among the words": (lines(SPACED, "", WORDS, ROWS[1]), 18, "is a row of the grid"),
    "a line like a row": (lines("QZXK-WVJP!KK", SPACED), 1, "was not read as a row"),
    "a row like a word": (
        lines("Title", FISH[:1], [row[::-1] for row in FISH[1:]], "ELEPHANT"),
        10,
        "may be a word",
    ),
    "an empty last field": (lines(joined(",")[:8], "T,V,A,N,S,E,S,T,G,O,"), 9, "read as a hole"),
    "a small grid in prose": (lines(PROSE, "", joined(" ", [row[:4] for row in FISH[:4]])), 16, "no puzzle"),
    "numbers and no list": (lines("4 8 2 1", "7 6 5 0", "0 1 2 3"), 1, "no puzzle"),
    "equally long words": (lines(["CAT", "DOG", "HEN", "PIG", "RAT"] * 3), None, "no puzzle"),
    "little found": (lines("Fish", SPACED, "", ", ".join(CAUGHT)), 2, "none of the 4 words"),
    "an example first": (lines(joined(" ", FISH), "", "Now try:", "", SPACED, "", WORDS), 1, "no list"),
    "a skipped block": (
        lines(ROWS, "", "Extra:", "", "Then", "SPUP", "RTFG", "CJII", "EJAN", "."),
        14,
        "grid",
    ),
}


@pytest.mark.parametrize("name", UNSURE)
def test_a_doubt_says_where_to_look(name):
    text, line, says = UNSURE[name]
    puzzle = read_puzzles(text.encode())[0]
    (doubt,) = doubts(puzzle)
    assert (puzzle.sure, doubt.line) == (False, line)
    assert says in doubt.message


@pytest.mark.parametrize(
    ("change", "words", "says"),
    [
        ({}, WORDS, None),
        ({"text": "8ADG~R", "confidence": 0.3}, [*WORDS[:2], *WORDS[3:]], "not legible"),
        ({"text": "New game"}, [*WORDS[:2], *WORDS[3:]], None),
        (
            {"text": "ZEBRA", "box": Box(400, 210, 480, 230)},
            [*WORDS[:2], *WORDS[3:], "ZEBRA"],
            "'ZEBRA' was read as",
        ),
        ({"doubt": "ink beside it was not read"}, WORDS, "'BADGER' may be misread: ink beside it"),
    ],
)
def test_the_words_of_a_picture(change, words, says):
    cells = [
        [Token(cell, Box(c, r, c + 1, r + 1)) for c, cell in enumerate(row)] for r, row in enumerate(ROWS)
    ]
    tokens = [Token(word, Box(400, 30 * at, 480, 30 * at + 20)) for at, word in enumerate(WORDS)]
    tokens[2] = tokens[2]._replace(**change)
    menu = [Token("Settings", Box(0, 400, 60, 412)), Token("New game", Box(200, 400, 270, 412))]
    (draft,), _ = read_book([Page("photo", "pixel", [*menu, *tokens], [cells])], "photo", Options())
    check(draft, [draft])
    assert draft.words == words
    assert [says in doubt.message for doubt in doubts(draft)] == [True] * bool(says)


def test_a_remedy_settles_the_doubt():
    text = lines(SPACED, "", WORDS[1:3], "OTTER CUBS", WORDS[5:]).encode()
    assert doubts(read_puzzles(text)[0])[0].remedies[0][:2] == Remedy("layout", "words")[:2]
    assert all(read_puzzles(text, layout=layout)[0].sure for layout in ("words", "lines"))


def test_a_file_of_words_that_gives_none():
    (puzzle,) = read_puzzles(lines(SPACED).encode(), b"12\n7\n")
    assert (puzzle.words, puzzle.sure) == ((), False)


NO_PUZZLE = {
    "a recipe": "Scones\n\n225 g flour\n1 egg\n150 ml milk\n\nMix, and cut rounds.\nBake until gold.\n",
    "a letter": "Dear Sam,\n\nThe key is under the pot by the\ndoor.\n\nFeed the cat at\nfive.\n\nJo\n",
    "a shopping list": "milk\neggs\nrice\nbeans\napples\ntea\njam\n",
    "a list of tasks": "TODO\n\ncall mum\npay rent\nfix bike\nbuy milk\n",
    "an address": "Jo Smith\n12 High St\nLeeds\nLS1 4AB\n",
    "a README": "# tool\n\nRun it:\n\n```\nmake all\nmake run\n```\n\nThen open the page.\nSee the docs.\n",
    "a program": "int main() {\n  int a, b, c;\n  a = 1;\n  b = 2;\n  c = a + b;\n  return 0;\n}\n",
    "requirements": "certifi==2020.6.20\nchardet==3.0.4\nclick==7.1.2\ngunicorn==20.0.4\nidna==2.10\n",
    "names under a letter": "Dear Ann,\n\nThanks for tea.\nIt was good.\nWe had fun.\n\nLove\nJohn\nMary\n",
    "an alphabet in a program": f"const letters = {list('aaabcdeeefghiijklmnoop')};\n"
    + "draw(letters);\n" * 6,
    "a table under a header": "id,x,y\n1,4,5\n2,7,1\n3,9,9\n",
    "a table of figures": "26,7,148\n4,235,13\n81,9,521\n",
    "settings": json.dumps({"name": "app", "browsers": ["^18.2.0", "^17.1.4"], "private": True}),
}


@pytest.mark.parametrize("name", NO_PUZZLE)
def test_a_file_with_no_puzzle_is_refused(name):
    with pytest.raises(NoPuzzleError):
        read_puzzles(NO_PUZZLE[name].encode())


RAGGED = [*FISH[:3], FISH[3][:-1], *FISH[4:]]
BROKEN_BOOKS = {
    "a short row": (lines(SPACED, "", WORDS, "", RAGGED, "", CAUGHT), "line 22: this row has 7 cells"),
    "the first is broken": (lines(RAGGED, "", CAUGHT, "", SPACED, "", WORDS), "line 4: this row has 7"),
    "a wrong size": (lines(SPACED, "", WORDS, "", "9 8", FISH, "", CAUGHT), "line 19: the size is given"),
    "json": (
        json.dumps([{"grid": [*map(list, RAGGED)], "words": CAUGHT}, {"grid": ROWS, "words": WORDS}]),
        "line 1: this row has 7 cells",
    ),
}


@pytest.mark.parametrize("name", BROKEN_BOOKS)
def test_a_broken_puzzle_does_not_refuse_its_book(name, tmp_path, capsys):
    text, says = BROKEN_BOOKS[name]
    (loaded,) = load_puzzles(path := write(tmp_path, text))
    assert (loaded.puzzle.grid, list(loaded.listed), loaded.lost) == (Grid(ROWS), WORDS, 1)
    assert [says in doubt.message for doubt in doubts(loaded.puzzle)] == [True]
    assert main(["search", str(path)]) == 2
    printed = capsys.readouterr()
    assert "BADGER" in printed.out and says in printed.err
    with pytest.raises(InputError, match=says):
        read_puzzle(path)


def test_a_page_that_shows_nothing_makes_the_book_unsure(tmp_path, capsys):
    drawing = Drawing().grid(letters(words=PRINTED_WORDS)).column(PRINTED_WORDS, 60, 300).page().page()
    path = write(tmp_path, drawing.data(), "book.pdf")
    (puzzle,) = read_puzzles(path)
    assert ["page 2 shows nothing" in doubt.message for doubt in doubts(puzzle)] == [True]
    assert main(["audit", str(path)]) == 1
    assert "No faults" not in capsys.readouterr().out


def test_a_page_that_has_lost_its_grid():
    drawing = Drawing().grid(letters(words=PRINTED_WORDS)).column(PRINTED_WORDS, 60, 300).page()
    (puzzle,) = read_puzzles(drawing.column(CAUGHT, 60, 300).data())
    assert list(puzzle.words) == PRINTED_WORDS
    assert ["page 2 lists words that no grid" in doubt.message for doubt in doubts(puzzle)] == [True]


def test_a_printed_grid_that_has_lost_a_letter():
    rows = letters()
    rows[4][8] = ""
    assert "row 5, column 9 is empty" in doubts(read_puzzles(Drawing().grid(rows).data())[0])[0].message


def test_puzzles_keep_their_numbers_after_a_broken_one(tmp_path, capsys):
    third = list(map(" ".join, letters(words=CAUGHT)))
    path = str(write(tmp_path, lines(SPACED, "", WORDS, "", RAGGED, "", "ZEBRA", "", third, "", CAUGHT)))
    assert main(["search", path]) == main(["search", path, "--puzzle", "3"]) == 2
    printed = capsys.readouterr().out
    assert "== Puzzle 3" in printed and "Puzzle 2" not in printed and printed.count("SALMON") == 2
    assert main(["search", path, "--puzzle", "2"]) == 2
    assert "puzzle 2 could not be read" in capsys.readouterr().err


def test_blank_backs_of_pages_are_no_doubt():
    drawing = Drawing()
    for seed in range(3):
        drawing.grid(letters(seed=seed)).page().page()
    assert [puzzle.sure for puzzle in read_puzzles(drawing.data())] == [True] * 3


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize(("height", "width"), [(20, 8), (299, 8), (320, 8), (320, 300), (9000, 8)])
def test_size_does_not_change_a_reading(height, width, separator):
    chance = random.Random(height)
    rows = ["".join(chance.choices("BCDFGHJKLMNPQRSTVWXZ", k=width)) for _ in range(height)]
    words = [rows[height // 3][:4], rows[height // 2][1:6]]
    (puzzle,) = read_puzzles(lines(joined(separator, rows), words).encode())
    assert (puzzle.grid, list(puzzle.words)) == (Grid(rows), words)


def test_a_program_with_a_second_list_that_the_grid_does_not_spell_is_not_sure():
    code = f"grid = {[list(row) for row in ROWS]}\nwords = {WORDS}\n"
    assert read_puzzles(code.encode())[0].sure
    [doubt] = doubts(read_puzzles(f"{code}word_classes = ['cell-on', 'cell-off']\n".encode())[0])
    assert "'cell-on', 'cell-off' was read as a part of the list" in doubt.message


def test_a_first_row_is_not_moved_for_words_that_only_bent_paths_spell():
    rows = ["T,,,B,R,H,,", "O,A,Y,M,C,P,,X", "T,T,O,N,M,R,E,O", "R,E,K,T,B,N,O,F", "N,E,W,T,S,N,W,D"]
    [puzzle] = read_puzzles(lines(rows, "", "STOAT", "NEWT", "OTTER", "PRENO", "CORNET").encode())
    assert puzzle.grid[0, 0] == "T"
