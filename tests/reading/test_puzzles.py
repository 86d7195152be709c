"""A grid with its words, in one file or two."""

import contextlib
import json
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import ROWS, SHAPED, WORDS, joined, lines, notes, table, write

from wordsolver.errors import InputError, WordSolverError
from wordsolver.model.grid import Grid
from wordsolver.reading.puzzles import load_puzzles, read_puzzle

SPACED = joined(" ")
COMMAS = ", ".join(WORDS)
GRID = Grid(ROWS)
PADDED = [*WORDS, "", ""]


def beside(rows, gap, words=WORDS):
    return [row + gap + word for row, word in zip(rows, words + [""] * 9, strict=False)]


ONE_FILE = {
    "words after": lines(SPACED, "", WORDS),
    "words straight after": lines(SPACED, WORDS),
    "words straight after unspaced rows": lines(ROWS, WORDS),
    "words first": lines(WORDS, "", ROWS),
    "words straight before": lines(WORDS, ROWS),
    "commas first": lines(COMMAS, joined(",")),
    "title and words first": lines("Otter", "", WORDS, "", SPACED),
    "headings": lines("Animals", "", "Grid:", ROWS, "Words:", WORDS),
    "headings, words first": lines("WORDS", WORDS, "", "GRID", SPACED),
    "heading without a colon": lines(ROWS, "WORD BANK", COMMAS),
    "worksheet": lines(
        "Name: ________  Date: ______",
        "River Animals",
        "Find the words below. They may go in any direction, even backwards!",
        "",
        SPACED,
        "",
        "OTTER     HERON      BADGER",
        "RED FOX   BARN OWL   NEWT",
        "STOAT",
        "",
        "Made with www.example.com",
    ),
    "answer key": lines(SPACED, "", COMMAS, "", "Answers", "OTTER (3, 10) W", "HERON (4, 10) W"),
    "solution grid": lines(SPACED, "", WORDS, "", "SOLUTION", joined(" ", SHAPED)),
    "markdown": lines("# Animals", "```", SPACED, "```", "## Words", [f"* {word}" for word in WORDS]),
    "double spaced": lines(SPACED, WORDS).replace("\n", "\n\n"),
    "spaced words": lines(SPACED, "", " ".join(WORDS)),
    "beside in a spreadsheet": lines(beside(joined(","), ",,")),
    "beside, with a heading": lines(beside(joined("\t"), "\t", ["Words", *WORDS])),
    "beside, numbered": lines(beside(joined(","), ",,", [f"{n},{word}" for n, word in enumerate(WORDS, 1)])),
    "to the left": lines([f"{word},,{row}" for row, word in zip(joined(","), PADDED, strict=True)]),
    "beside spaced rows": lines(beside(SPACED, "     ")),
    "beside unspaced rows": lines(beside(ROWS, "    ")),
    "beside, from a PDF": lines(beside(SPACED, " ")),
    "left of spaced rows": lines([word.ljust(12) + row for row, word in zip(SPACED, PADDED, strict=True)]),
    "left of unspaced rows": lines([word.ljust(12) + row for row, word in zip(ROWS, PADDED, strict=True)]),
    "clues": lines(SPACED, "", [f"{word}: it lives by the river, or near it." for word in WORDS]),
    "clues first": lines(SPACED, "", [f"A beast of the river - {word}" for word in WORDS]),
    "question": lines(SPACED, "", "Can you find these animals? " + COMMAS),
    "sentence": lines(SPACED, "", f"Find {', '.join(WORDS[:-1])} and STOAT."),
    "by length": lines(SPACED, "", "5 letters", WORDS[:2], "", "6+ letters", WORDS[2:]),
    "mail": lines("Hi Tom,", "", SPACED, "", WORDS, "", "Thanks,", "Ann", "", "Sent from my phone"),
    "page number": lines(SPACED, WORDS, "1"),
    "solution in German": lines(SPACED, "", WORDS, "", "Lösung", SPACED),
    "key with directions": lines(SPACED, WORDS, "", "(Over,Down,Direction)", "OTTER(10,3,W)"),
    "checklist": lines(joined(","), "", "Word,Row,Found?", [f"{word},,FALSE" for word in WORDS]),
    "below in a spreadsheet": lines(joined(","), "," * 10, [word + "," * 10 for word in WORDS]),
    "json": json.dumps({"words": WORDS, "grid": ROWS}),
    "json with an answer key": json.dumps({"puzzle": table(ROWS), "key": {"X": [[1]]}, "words": WORDS}),
    "code": f"word_search = {table(ROWS)}\nwords_to_find = {WORDS}\nprint(solve(word_search))\n",
    "code, then text": lines(f"grid = {ROWS}", "", WORDS),
    "headings as wide as the grid": lines("=== GRID ===", ROWS, "=== WORDS ===", WORDS),
    "title and heading as wide as the grid": lines("River Birds", ROWS, "Search Word", WORDS),
    "sections": lines("[grid]", ROWS, "[words]", WORDS),
    "heading in Spanish": lines(SPACED, "", "PALABRAS", "", WORDS),
    "quoted mail": lines(["> " + row for row in SPACED], ">", ["> " + word for word in WORDS]),
    "yaml": lines("grid:", ["  - " + row for row in ROWS], "words:", ["  - " + word for word in WORDS]),
    "markdown checklist": lines(
        SPACED, "", "| Word | Found |", "|-|-|", [f"| {word} | ☐ |" for word in WORDS]
    ),
    "template string": lines("const grid = `", ROWS, "`;", f"const words = {WORDS};"),
    "flat json": json.dumps({"grid": list("".join(ROWS)), "words": WORDS}),
    "text, then code": lines(SPACED, "", f"words = {WORDS}"),
}


@pytest.mark.parametrize("name", ONE_FILE)
def test_one_file(name, tmp_path):
    assert read_puzzle(write(tmp_path, ONE_FILE[name])) == (GRID, WORDS)


@pytest.mark.parametrize(
    ("text", "rows", "words"),
    [
        (lines("Animals of the river", "", SPACED), ROWS, []),
        (lines(ROWS, "BADGERHAGTE", "OTTER"), ROWS, ["BADGERHAGTE", "OTTER"]),
        (lines(ROWS, "OTTER", "BADGERHAGTE", "ZEBRA"), ROWS, ["OTTER", "BADGERHAGTE", "ZEBRA"]),
        (lines(ROWS, "", "CATERPILLAR", "OTTER"), ROWS, ["CATERPILLAR", "OTTER"]),
        (lines(ROWS, "caterpillar", "otter"), ROWS, ["caterpillar", "otter"]),
        (lines("9 11", SPACED, "2", "OTTER", "NEWT"), ROWS, ["OTTER", "NEWT"]),
        ("CATS\nXXXX\nXXXX\nCAT\n", ["CATS", "XXXX", "XXXX"], ["CAT"]),
        (lines(ROWS, "1. OTTER", "2. NEWT"), ROWS, ["OTTER", "NEWT"]),
        (lines("BADGERHAGTE", "", ROWS), ROWS, ["BADGERHAGTE"]),
        (lines(SHAPED, "OTTER", "BADGER"), table(SHAPED), ["OTTER", "BADGER"]),
        (lines(SHAPED, "HAG"), table(SHAPED), ["HAG"]),
        (lines(SHAPED, "HAG", "ZEBRA", "NEWT"), table(SHAPED), ["HAG", "ZEBRA", "NEWT"]),
        (lines(SHAPED, "OTTER   BADGER", "NEWT"), table(SHAPED), ["OTTER", "BADGER", "NEWT"]),
        (lines("OTTER", "HAG", SHAPED), table(SHAPED), ["OTTER", "HAG"]),
        (lines(SPACED, "", "ZEBRA"), ROWS, ["ZEBRA"]),
        (lines(SPACED, "", "OTTER", "KEY", "SOLUTION", "NEWT"), ROWS, ["OTTER", "KEY", "SOLUTION", "NEWT"]),
        ("CAT\nOXO\nWET\n\nCAT\nCOW\nTOT\nWET\n", ["CAT", "OXO", "WET"], ["CAT", "COW", "TOT", "WET"]),
        (
            "山功成\n意山火\n一水金\n\n単語：功成、山火、水金。\n",
            ["山功成", "意山火", "一水金"],
            ["功成", "山火", "水金"],
        ),
        (
            "山功成\n意山火\n一水金\n\n功成・山火・水金\n",
            ["山功成", "意山火", "一水金"],
            ["功成", "山火", "水金"],
        ),
        ("山功成\n意山火\n一水金\n\n功成、山火\n", ["山功成", "意山火", "一水金"], ["功成", "山火"]),
    ],
)
def test_words_that_look_like_rows(text, rows, words, tmp_path):
    assert read_puzzle(write(tmp_path, text)) == (Grid(rows), words)


@pytest.mark.parametrize("after", [[], WORDS, ["", *WORDS]])
def test_a_short_last_row_is_not_a_word(after, tmp_path):
    with pytest.raises(InputError, match="line 9: this row has 10 cells"):
        read_puzzle(write(tmp_path, lines(ROWS[:8], ROWS[8][:10], after)))


def test_a_long_numbered_list_is_not_a_shape(tmp_path):
    listed = [f"{number}. {word}" for number, word in enumerate(WORDS * 2, 1)]
    with pytest.raises(InputError, match="line 5: this row has 10 cells"):
        read_puzzle(write(tmp_path, lines(ROWS[:4], ROWS[4][:10], ROWS[5:], "", listed)))


def test_a_missing_word_that_touches_a_shape_is_an_error(tmp_path):
    with pytest.raises(InputError, match="line 10: this could be a row of the shape or a word"):
        read_puzzle(write(tmp_path, lines(SHAPED, "ZEBRA", "OTTER", "NEWT")))


@pytest.mark.parametrize("separator", ["", " ", "\n"])
def test_a_square_that_lost_its_rows_gets_them_back(separator, tmp_path):
    square = [row[:9] for row in ROWS]
    path = write(tmp_path, separator.join("".join(square)))
    with notes() as told:
        assert read_puzzle(path, write(tmp_path, "STOAT\nBADGER", "words.txt"))[0] == Grid(square)
    assert ["9 rows of 9" in note for note in told] == [True]
    assert 81 in read_puzzle(path, write(tmp_path, "BADGER", "words.txt"))[0].shape


def test_with_a_words_file_even_a_spelled_last_line_is_a_short_row(tmp_path):
    with pytest.raises(InputError, match="line 10"):
        read_puzzle(write(tmp_path, lines(ROWS, "OTTER")), write(tmp_path, "NEWT", "words.txt"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("OTTER HERON BADGER", ["OTTER", "HERON", "BADGER"]),
        ("OTTER HERON BADGAR NEWT", ["OTTER", "HERON", "BADGAR", "NEWT"]),
        ("OTTER RED FOX NEWT", ["OTTER", "RED FOX", "NEWT"]),
        ("OTTER\nHERON NEWT\nSTOAT", ["OTTER", "HERON", "NEWT", "STOAT"]),
        ("OTTER\nHERON, ZEBRA\nSTOAT", ["OTTER", "HERON", "ZEBRA", "STOAT"]),
        ("OTTER\nRED FOKS\nBARN OWLS", ["OTTER", "RED FOKS", "BARN OWLS"]),
        ("BAD GAR HAG", ["BAD GAR HAG"]),
        ("OTTER HERON BADGER\nNEWT ZEBRA", ["OTTER", "HERON", "BADGER", "NEWT", "ZEBRA"]),
        ("ötter hérön", ["ötter", "hérön"]),
        ("OTTER/HERON/RED FOX", ["OTTER", "HERON", "RED FOX"]),
        ("❑ OTTER ❑ HERON ❑ NEWT", ["OTTER", "HERON", "NEWT"]),
        ("⭐ OTTER\n⭐ HERON\n⭐ ZEBRA", ["OTTER", "HERON", "ZEBRA"]),
        ("i. OTTER\nii. HERON\niii. ZEBRA", ["OTTER", "HERON", "ZEBRA"]),
        ("OTTER ____\nHERON ____\nZEBRA ____", ["OTTER", "HERON", "ZEBRA"]),
        ("OTTER (across)\nHERON (up)\nZEBRA (down)", ["OTTER", "HERON", "ZEBRA"]),
        ("[OTTER, HERON, NEWT]", ["OTTER", "HERON", "NEWT"]),
        ("OTTER\nHERON*\nSTOAT\nBonus word: NEWT", ["OTTER", "HERON", "STOAT", "NEWT"]),
        ("OTTER\nHERON\nNEWT: THE FILM", ["OTTER", "HERON", "NEWT: THE FILM"]),
        ("3\nOTTER\nHERON\nNEWT", ["OTTER", "HERON", "NEWT"]),
        ("OTTER\nHERON\nNEWT\n\nTotal: 3 words", ["OTTER", "HERON", "NEWT"]),
        ("OTTER\nHERON\nNEWT\nzebra", ["OTTER", "HERON", "NEWT", "zebra"]),
        ("-OTTER\n-HERON\n-ZEBRA", ["OTTER", "HERON", "ZEBRA"]),
        ("OTTER.\nHERON.\nZEBRA.", ["OTTER", "HERON", "ZEBRA"]),
        ("OTTER  # easy\nHERON  # hard\nZEBRA  # hard", ["OTTER", "HERON", "ZEBRA"]),
        ("Word,French\nOTTER,loutre\nNEWT,triton\nZEBRA,zèbre", ["OTTER", "NEWT", "ZEBRA"]),
        ("Mammals\n- OTTER\n- ZEBRA\n\nBirds\n- HERON", ["OTTER", "ZEBRA", "HERON"]),
        ("Word Bank\nOTTER HERON NEWT", ["OTTER", "HERON", "NEWT"]),
        ("WORDS\nOTTER HERON NEWT\nSTOAT ZEBRA", ["OTTER", "HERON", "NEWT", "STOAT", "ZEBRA"]),
        ("SEA LION", ["SEA LION"]),
        ("OTTER - it swims\nHERON - it wades\nZEBRA - it runs", ["OTTER", "HERON", "ZEBRA"]),
        ("ANIMALS\n\nOTTER\nHERON", ["OTTER", "HERON"]),
        ("River animals\nOTTER\nHERON", ["OTTER", "HERON"]),
        ("Animals\nCan you find them?\n\nOTTER\nHERON", ["OTTER", "HERON"]),
        ("O T T E R\nH E R O N\nN E W T", ["O T T E R", "H E R O N", "N E W T"]),
        ("WORDS\nOTTER\nHERON", ["OTTER", "HERON"]),
        ("ZEBRA\nOTTER\nHERON", ["ZEBRA", "OTTER", "HERON"]),
        ("NEWT\n\nOTTER\nHERON\notter", ["NEWT", "OTTER", "HERON"]),
        (lines(SPACED, "", WORDS), WORDS),
        ("", []),
    ],
)
def test_the_grid_decides(text, words, tmp_path):
    assert read_puzzle(write(tmp_path, lines(SPACED)), write(tmp_path, text, "words.txt")) == (GRID, words)


def test_a_dictionary_is_not_reinterpreted(tmp_path):
    words = ["words", "otter heron", *(f"w{number}" for number in range(2000))]
    assert read_puzzle(write(tmp_path, lines(SPACED)), write(tmp_path, lines(words), "words.txt"))[1] == words


@pytest.mark.parametrize("grid", [lines(SPACED), lines(ROWS), lines(joined(",")), json.dumps(table(ROWS))])
@pytest.mark.parametrize("words", [lines(WORDS), COMMAS, "OTTER\nHERON\nSTOAT\n", json.dumps(WORDS)])
def test_swapped_arguments(grid, words, tmp_path):
    with pytest.raises(InputError, match="Swap"):
        read_puzzle(write(tmp_path, words, "words.txt"), write(tmp_path, grid))


def test_one_file_given_twice(tmp_path):
    path = write(tmp_path, lines(ROWS, "", WORDS))
    assert read_puzzle(path, path) == (GRID, WORDS)


@pytest.mark.parametrize("rows", [SPACED, ROWS])
def test_two_grids_and_no_words(rows, tmp_path):
    path = write(tmp_path, lines(rows))
    with pytest.raises(InputError, match="a grid and no words"):
        read_puzzle(path, path)


def test_load_puzzle_merges_lists_and_keeps_a_compiled_one(tmp_path):
    path = write(tmp_path, lines(SPACED))
    ((puzzle, _, lexicon, *_),) = load_puzzles(path)
    assert (puzzle.grid, lexicon) == (GRID, None)
    (loaded,) = load_puzzles(path, [write(tmp_path, "OTTER HERON", "a.txt")])
    loaded.lexicon.save(tmp_path / "a.lex")
    assert read_puzzle(path, tmp_path / "a.lex") == (GRID, ["OTTER", "HERON"])
    (merged,) = load_puzzles(path, [tmp_path / "a.lex", write(tmp_path, "NEWT", "b.txt")])
    assert list(merged.lexicon) == ["OTTER", "HERON", "NEWT"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([value or None for value in row])
    book.save(path)
    return path


def test_workbooks(tmp_path):
    path = tmp_path / "puzzle.xlsx"
    column = [[word] for word in WORDS]
    shifted = [["", *row, "", word] for row, word in zip(table(SHAPED), [*WORDS, "", ""], strict=True)]
    assert read_puzzle(workbook(path, Sheet=[["Animals"], [], *shifted])) == (Grid(table(SHAPED)), WORDS)
    assert read_puzzle(workbook(path, Sheet=[*ROWS, [], ["Words"], *column])) == (GRID, WORDS)
    assert read_puzzle(workbook(path, Sheet=[[row] for row in ROWS])) == (GRID, [])
    assert read_puzzle(workbook(path, Sheet=[[3, 1, 4], [1, 5.0, 9]])) == (Grid(["314", "159"]), [])
    with notes() as told:
        assert read_puzzle(workbook(path, Words=column, Puzzle=ROWS, Solution=SHAPED)) == (GRID, WORDS)
    assert "sheet 'Solution', line 1: skipped" in told[0]
    assert read_puzzle(write(tmp_path, lines(ROWS)), workbook(path, Sheet=column)) == (GRID, WORDS)
    with pytest.raises(InputError, match="Several puzzles"):
        read_puzzle(workbook(path, One=ROWS, Two=ROWS[::-1]))
    with pytest.raises(InputError, match="sheet 'Sheet', line 9: this row has 10 cells"):
        read_puzzle(workbook(path, Sheet=[*ROWS[:8], ROWS[8][:10]]))


STEPS = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}
STEPS |= {one + other: (STEPS[one][0], STEPS[other][1]) for one in "NS" for other in "EW"}


@pytest.mark.parametrize(
    "mask", [None, "circle", "club", "diamond", "donut", "fish", "heart", "star5", "tree"]
)
def test_exports_of_word_search_generator_agree_with_their_key(mask, tmp_path):
    generator = pytest.importorskip("word_search_generator")
    from word_search_generator.core.formatter import ExportFormat
    from word_search_generator.mask.shapes import BUILTIN_MASK_SHAPES

    random.seed(mask or "none")
    animals = "dog cat horse elephant donkey turtle goat sheep rabbit hamster parrot lizard weasel ferret"
    puzzle = generator.WordSearch(animals, size=20 + len(mask or ""), level=3)
    if mask:
        puzzle.apply_mask(BUILTIN_MASK_SHAPES[mask]())
    exports = [
        write(tmp_path, str(puzzle)),
        puzzle.save(tmp_path / "puzzle.csv", format=ExportFormat.CSV),
        puzzle.save(tmp_path / "puzzle.json", format=ExportFormat.JSON),
    ]
    left, top = puzzle.bounding_box[0]
    for path in exports:
        grid, words = read_puzzle(path)
        assert words == sorted(puzzle.key)
        assert grid == Grid(puzzle.cropped_puzzle)
        for word in puzzle.placed_words:
            down, right = STEPS[word.direction.name]
            row, col = word.start_row - top, word.start_column - left
            assert (
                "".join(grid[row + down * at, col + right * at] for at in range(len(word.text))) == word.text
            )


FRAGMENTS = [
    *"\n\n\n\n   ,,;|\t\"'[]{}():=#-.\\/AABCé山1209\u0301",
    "Qu",
    "WORD",
    "words",
    "grid",
    "---",
    "A B C",
]


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=5, max_size=40).map("".join) | st.binary(max_size=40))
def test_any_content_gives_a_puzzle_or_our_own_error(tmp_path_factory, content):
    path = write(tmp_path_factory.getbasetemp(), content)
    for words_path in (None, path):
        with contextlib.suppress(WordSolverError):
            grid, words = read_puzzle(path, words_path)
            assert min(grid.shape) > 0
            assert all(words)
