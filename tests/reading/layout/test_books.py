"""Books, lists with more than words on their lines, data files, and `--layout`."""

import io
import json

import pytest
from samples import ROWS, SHAPED, WORDS, joined, lines, table, write

from wordsolver import Grid, InputError, LimitError, read_puzzle, read_puzzles
from wordsolver.reading.layout import sheet
from wordsolver.reading.puzzles import Typed, load_puzzles
from wordsolver.reading.sources import code

GRID, SPACED, CELLS = Grid(ROWS), joined(" "), table(ROWS)
FISH = ["NVGMUPMU", "OKYLUICR", "MFRUHKPY", "LWFCFEFT", "ATROUTLY", "SESGUDCD", "POBUIUIU", "LDMKTKPT"]
CAUGHT = ["TROUT", "PERCH", "SALMON", "PIKE"]
BOTH = [(GRID, WORDS), (Grid(FISH), CAUGHT)]


def read(text, words=None, **options):
    book = read_puzzles(text.encode(), words and words.encode(), **options)
    return [(puzzle.grid, list(puzzle.words)) for puzzle in book]


BOOKS = {
    "titled": lines("River", "", SPACED, "", WORDS, "", "FISH", "", joined(" ", FISH), "", CAUGHT),
    "counted": lines("2", "9 11", ROWS, "7", WORDS, "8 8", FISH, "4", CAUGHT),
    "words first": lines(WORDS, "", ROWS, "", CAUGHT, "", FISH),
    "lists at the end": lines(ROWS, "", FISH, "", WORDS, "", CAUGHT),
    "keys at the end": lines(SPACED, WORDS, "", FISH, CAUGHT, "", "Answers", joined(" ", SHAPED)),
    "key first": lines([row.replace(" ", ".") for row in SHAPED], "", ROWS, "", WORDS, "", FISH, "", CAUGHT),
    "json": json.dumps({"levels": [{"board": ROWS, "words": WORDS}, {"board": FISH, "words": CAUGHT}]}),
    "an array of puzzles": json.dumps(
        [{"name": "A", "puzzle": ROWS, "wordList": WORDS}, {"name": "B", "puzzle": FISH, "wordList": CAUGHT}]
    ),
    "arrays of grids and lists": f"puzzles = {[CELLS, table(FISH)]}\nanswers = {[WORDS, CAUGHT]}\n",
    "code": f"one = {CELLS}\nwords1 = {WORDS}\ntwo = {table(FISH)}\nwords2 = {CAUGHT}\n",
}


@pytest.mark.parametrize("name", BOOKS)
def test_book(name):
    assert read(BOOKS[name]) == BOTH


def test_titles():
    assert [puzzle.title for puzzle in read_puzzles(BOOKS["titled"].encode())] == ["River", "FISH"]


def test_a_title_is_the_nearest_heading_and_is_not_called_skipped():
    text = lines(
        "MY BOOK", "", "Puzzle 1: River", "", ROWS, "", WORDS, "", "Page 1\f", "title: Fish", FISH, CAUGHT
    )
    first, second = read_puzzles(text.encode())
    assert (first.title, second.title) == ("Puzzle 1: River", "Fish")
    assert [note.message.partition("skipped ")[2] for note in first.notes] == [
        "lines 1, 23 (the first is 'MY BOOK')"
    ]


def test_a_first_word_that_is_absent_is_no_title():
    assert read("M U E D E\nA E R G X\nK L O P Z\n\nmüde\nBär\nAerg\n")[0][1] == ["müde", "Bär", "Aerg"]


def test_two_absent_words_above_the_grid_are_its_list():
    assert read(lines("KIRK,KHAN", SPACED)) == [(GRID, ["KIRK", "KHAN"])]


def test_sizes_part_grids_and_are_no_part_of_a_list():
    assert read(lines("2", "9 11", ROWS, "8 8", FISH)) == [(GRID, []), (Grid(FISH), [])]
    assert read(lines("9 11", SPACED, "ZEBRA", "8 8", joined(" ", FISH), CAUGHT))[0] == (GRID, ["ZEBRA"])


@pytest.mark.parametrize(
    ("prose", "rows"),
    [
        ("i.e.", ["ABCD", "EFGH", "IJKL", "MNOP"]),
        (
            "It is a game in which the players, of whom there may be as many as you like, get 1 newt, and "
            "then look for as many words as they can in a few minutes, in a square of letters.",
            ROWS,
        ),
    ],
)
def test_prose_that_the_grid_spells_by_chance_is_not_listed(prose, rows):
    assert read(lines(prose, "", "Try this one:", "Use a pencil.", "", joined(" ", rows))) == [
        (Grid(rows), [])
    ]


def test_three_short_words_on_a_line_are_no_second_grid():
    text = lines(
        "Start it with", "```", "npm run dev", "```", "or type `npm run dev` there.", "", SPACED, "", WORDS
    )
    assert [grid for grid, _ in read(text)] == [GRID]


def test_grids_side_by_side():
    text = lines(
        [f"{left}     {right}" for left, right in zip(SPACED, joined(" ", FISH), strict=False)], SPACED[8]
    )
    assert read(text) == [(GRID, []), (Grid(FISH), [])]
    lists = [f"{left:26}{right}" for left, right in zip(WORDS, [*CAUGHT, "", "", ""], strict=True)]
    assert read(lines(text, lists)) == BOTH


def test_read_puzzle_names_read_puzzles_for_a_book(tmp_path):
    with pytest.raises(InputError, match=r"line 23: .*read_puzzles"):
        read_puzzle(write(tmp_path, BOOKS["titled"]))


def test_a_source_is_a_path_or_bytes_or_a_binary_file(tmp_path):
    data = BOOKS["json"].encode()
    assert read_puzzles(io.BytesIO(data)) == read_puzzles(data) == read_puzzles(write(tmp_path, data))
    with pytest.raises(TypeError, match="binary"):
        read_puzzles(io.StringIO("AB\nCD"))
    with pytest.raises(TypeError, match="not list"):
        read_puzzles(ROWS)


def each(pattern):
    return [pattern.format(word, number) for number, word in enumerate(WORDS, 1)]


LISTS = {
    "positions": lines(each("{0} ({1},3)(4,{1})")),
    "positions and directions": lines(each("{0} {1} 4 diagonal_up_left")),
    "a log": lines(each("Found {0} at row {1}, column 2")),
    "our results": lines(
        "Found 5 words:", "Word    Start Row", "-" * 20, each("{0}     {1}")[:5], "", "Not found: NEWT, STOAT"
    ),
    "a remark": lines(WORDS).replace("BADGER", "BADGER (backwards)"),
    "mixed separators": "OTTER;HERON BADGER\nRED FOX, BARN OWL NEWT|STOAT\n",
    "a wrapped phrase": "OTTER, HERON, BADGER, RED\nFOX, BARN OWL, NEWT, STOAT\n",
    "counts": lines("7", WORDS, "0"),
    "two columns and no header": lines(each("{0},{0}ENSIS")),
    "clues over two lines": lines("word,clue", each('{0},"it swims,\nand dives"')),
    "direction marks": lines(each("\u2066{0}\u2069\u061c")),
    "a heading in capitals": lines("TRY TO FIND", WORDS),
    "numbers with dashes": lines(each("{1}-{0}")),
    "positions in another language": lines(each("{0} em ({1},4) : vertical para baixo")),
}


@pytest.mark.parametrize("name", LISTS)
def test_list(name):
    assert read(lines(SPACED), LISTS[name]) == read(lines(SPACED, "", LISTS[name])) == [(GRID, WORDS)]


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", " - ", ": ", " = ", "   "])
@pytest.mark.parametrize("column", range(4))
def test_a_table_of_clues_has_its_words_in_any_column(column, separator):
    clues = [
        "it swims well",
        "a tall grey bird",
        "digs a sett",
        "is sly",
        "hunts by night",
        "lives in ponds",
        "a thief",
    ]
    rows = [[clue, clue.title() + " Again", "level one"] for clue in clues]
    text = lines(
        [separator.join([*row[:column], word, *row[column:]]) for row, word in zip(rows, WORDS, strict=True)]
    )
    assert read(lines(SPACED), text) == read(lines(SPACED, "", text)) == [(GRID, WORDS)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Otter\nHeron\nBadger\nThe Wind in the Willows",
            ["Otter", "Heron", "Badger", "The Wind in the Willows"],
        ),
        ("Otter Heron Badger\nZebra Lion Tiger", ["Otter", "Heron", "Badger", "Zebra", "Lion", "Tiger"]),
        ("Carrot, Potato, Sweet Corn, Onion", ["Carrot", "Potato", "Sweet Corn", "Onion"]),
        ("OTTER,HERON,Red Squirrel,NEWT", ["OTTER", "HERON", "Red Squirrel", "NEWT"]),
        ("OTTER, zebra", ["OTTER", "zebra"]),
        ("1. OTTER\n2. HERON\n3. THE LORD OF THE RINGS", ["OTTER", "HERON", "THE LORD OF THE RINGS"]),
        (
            "DNA\nRNA\nOtter\nHeron\nBadger\nRed Fox\nBarn Owl\nNewt\nStoat",
            ["DNA", "RNA", *map(str.title, WORDS)],
        ),
        ("emu\nfish", ["emu", "fish"]),
        ("CARROT POTATO ONION LEEK RADISH", ["CARROT", "POTATO", "ONION", "LEEK", "RADISH"]),
        ("Words:\nCarrot Potato Onion Leek Radish", ["Carrot", "Potato", "Onion", "Leek", "Radish"]),
    ],
)
def test_absent_words_stay_listed(text, words):
    assert read(lines("My puzzle", "", SPACED, "", text)) == [(GRID, words)]


def test_a_wrong_list_stays_with_its_puzzle():
    assert read(lines(SPACED, "", CAUGHT, "", FISH, "", CAUGHT)) == [(GRID, CAUGHT), (Grid(FISH), CAUGHT)]


def test_a_title_that_is_a_listed_word():
    (loaded,) = load_puzzles(lines("OTTER", "", SPACED, "", WORDS).encode())
    assert (loaded.puzzle.title, list(loaded.listed)) == ("OTTER", WORDS)


def test_a_word_in_the_title_stays_in_a_list_whose_words_stand_apart():
    items = [line for word in WORDS for line in (word, "-", "Some facts about this beast go here.", "", "")]
    assert read(lines("OTTER CAN TOO", "", SPACED, "", items)) == [(GRID, WORDS)]


@pytest.mark.parametrize("copy", [[" ::: ".join(ROWS)], [row.replace("R ", "R*") for row in SPACED]])
def test_a_copy_of_the_grid_is_no_list(copy):
    assert read(lines(SPACED, "", WORDS, "", "Again", "", copy)) == [(GRID, WORDS)]


def test_a_board_on_one_line_takes_its_shape_from_words_on_paths():
    assert read("tear\nsnide\npatel\nlinear\n\nt,e,a,r,s,n,i,l,o,d,e,p,l,a,t,r\n")[0][0].shape == (4, 4)


def test_a_stated_size_shows_a_small_grid():
    text = lines("9", "11", ROWS, "OTTER", "2", "8", "bananana", "kalibrrr", "nana")
    assert read(text) == [(GRID, ["OTTER"]), (Grid(["bananana", "kalibrrr"]), ["nana"])]


def test_sentences_that_repeat_the_words_add_none():
    sentences = ["1. It is the", "2. An otter is by a heron", "in its home.", "3. So the badger and stoat"]
    assert read(lines(SPACED, "", ", ".join(WORDS), sentences)) == [(GRID, WORDS)]


def test_a_puzzle_of_digits_among_others():
    digits = ["4 8 2 1 3", "7 6 5 0 9", "0 1 2 3 5", "9 1 0 0 4"]
    assert read(lines(SPACED, "", WORDS, "", digits, "", "8213", "9100"))[1] == (
        Grid(digits),
        ["8213", "9100"],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines(joined(",")).replace("K,V,U", "K,V.U"), "line 5: this row has"),
        (
            lines([f"{row},,{word},,{row[::-1]}" for row, word in zip(joined(","), WORDS, strict=False)]),
            "side by side",
        ),
    ],
)
def test_text_among_cells_is_an_error(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_numbers():
    grid = lines("4 8 2 1 3", "7 6 5 0 9", "0 1 2 3 5", "9 1 0 0 4")
    assert read(grid, "48,213\n7,650\n91,004\n")[0][1] == ["48213", "7650", "91004"]
    assert read("0 1 2 3\n4 5 6 7\n0 8 9 0\n", "0123\n4567\n0890\n")[0][1] == ["0123", "4567", "0890"]


@pytest.mark.parametrize("listed", [[], WORDS])
def test_prose_never_becomes_words(listed):
    text = lines(
        ["# Word search", "", "Install it, then run it:", "", "```", "make all", "make run", "```", ""],
        ["Circle each word, then hand it in", "", *SPACED, "#", *listed, ""],
        ["* Words can go E, SE, NE, and, S.", "", "Seed: 12345", "", "## Licence", "", "MIT"],
    )
    assert read(text) == [(GRID, listed)]


def test_a_word_listed_twice_is_kept_for_the_audit():
    (loaded,) = load_puzzles(lines(SPACED, "", WORDS, "OTTER").encode())
    assert (list(loaded.listed), list(loaded.puzzle.words)) == ([*WORDS, "OTTER"], WORDS)


def test_a_list_that_is_hardly_found_gets_a_note():
    (puzzle,) = read_puzzles(lines(SPACED).encode(), lines(CAUGHT).encode())
    assert ["may have been misread" in note.message for note in puzzle.notes] == [True]


def test_a_first_row_that_lost_its_indent_is_put_back():
    rows = ["    B R H", "  A R T B N", "K V U U S N W", "    S E S"]
    assert read(lines(rows[0].strip(), rows[1:], "", "BRUS", "RTUE", "HBSS"))[0][0] == Grid.parse(lines(rows))


def test_an_unspaced_first_row_that_is_far_too_short_is_no_title():
    with pytest.raises(InputError, match="line 1: this row has 7 cells"):
        read(lines(ROWS[0][:7], ROWS[1:]))


DATA = {
    "ipuz": "ipuz("
    + json.dumps({"kind": ["http://ipuz.org/wordsearch#1"], "puzzle": CELLS, "solution": WORDS})
    + ")",
    "ipuz, with places": json.dumps({"puzzle": CELLS, "solution": {word: [[1, 1]] for word in WORDS}}),
    "ipuz, with a string": json.dumps({"puzzle": CELLS, "solution": ", ".join(WORDS)}),
    "cells as objects": json.dumps(
        {"grid": [[{"letter": c, "on": 0} for c in row] for row in ROWS], "words": WORDS}
    ),
    "cells with places": json.dumps(
        {
            "cells": [{"x": x, "y": y, "char": ROWS[y][x]} for x in range(11) for y in range(9)],
            "words": [{"text": word, "start": [0, 0]} for word in WORDS],
        }
    ),
    "one string and a width": json.dumps({"letters": "".join(ROWS), "width": 11, "wordList": WORDS}),
    "words as arrays": json.dumps({"table": CELLS, "words": [[word, [1, 2]] for word in WORDS]}),
    "nested": json.dumps({"data": {"puzzle": {"rows": ROWS}, "clues": ["wet"], "words": WORDS}}),
    "unpacked in code": "const { grid, solutions } = " + json.dumps({"grid": CELLS, "solutions": WORDS}),
    "a heading among the data": json.dumps({"grid": ROWS, "words": ["Words:", *WORDS]}),
    "not quite JSON": f"export default {{ grid: {CELLS}, // it's mine\n words: {WORDS}, }};",
}


@pytest.mark.parametrize("name", DATA)
def test_data(name):
    assert read(DATA[name]) == [(GRID, WORDS)]


def test_bonuses_in_json_and_in_a_second_grid():
    tiles = Grid([["A:DL", "B", "C"], ["D", "E:9", "F"], ["G", "H", "I:TW"]])
    bonuses = [{"row": at, "col": at, "bonus": bonus} for at, bonus in enumerate(["DL", 9, "TW"], 1)]
    assert read(json.dumps({"grid": ["ABC", "DEF", "GHI"], "bonuses": bonuses})) == [(tiles, [])]
    assert read("A B C\nD E:9 F\nG H I\n\nDL -- --\n-- -- --\n-- -- TW\n", rules="ruzzle") == [(tiles, [])]


def test_a_games_marks():
    expected = Grid([["t", "o", "r"], ["a", "s:DW", "i"], ["c:DL", "#", "e"]])
    assert read("tor\nas$i\nc+p#e\n", rules="spellcast") == [(expected, [])]


@pytest.mark.parametrize(
    "parts", [["tear", "snil", "odep", "latr"], ["tear-snil-odep-latr"], [*"tearsnilodeplatr"]]
)
def test_typed_rows_and_words(parts):
    (loaded,) = load_puzzles(Typed(parts), [Typed(["tear", "red fox,line"])], board=True)
    assert loaded.puzzle[:2] == (Grid("tear/snil/odep/latr"), ("tear", "red fox", "line"))


@pytest.mark.parametrize(
    "text", ["pers/latg/sine/ters\ntear/snil/odep/latr", "perslatgsineters\ntearsnilodeplatr"]
)
def test_a_board_a_line(text):
    expected = [(Grid(board), []) for board in text.split()]
    assert read(text, rules="classic") == read(text, layout="boards") == expected


@pytest.mark.parametrize("rules", [None, "classic"])
def test_a_file_of_boards_may_mix_sizes_and_notations(rules):
    boards = ["pers latg sine ters", "abc/def/ghi", "perslatgsineters", "qu i / t e", "T I Qu E / S A R N"]
    assert read(lines("# boards", boards), rules=rules) == [(Grid.parse(board), []) for board in boards]


def test_boards_of_several_lines_may_differ_too():
    boards = ["XBC\nDYF\nGHZ", "T I Qu E\nS A R N\nL E D O\nM P S T", "kjw/vex/bzi", "tear\nsnil\nodep\nlatr"]
    assert read("\n\n".join(boards), rules="classic") == [(Grid.parse(board), []) for board in boards]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["--maple-", "--------", "o-------", "a---elm-", "k-------"], ["maple", "oak", "elm"]),
        (["OWL..", ".....", "F...E", "O...L", "X...K"], ["OWL", "FOX", "ELK"]),
        (["..OWL.....", "F.........", "O...ELK...", "X.......E."], ["OWL", "FOX", "ELK"]),
        (["!OWL+", "@=$~F", "&%+^O", "ELK!X"], ["OWL", "FOX", "ELK"]),
    ],
)
def test_a_grid_that_shows_only_its_words(rows, words):
    assert read(lines(rows, "", words)) == [(Grid(rows), words)]


def test_a_grid_whose_filler_is_blank():
    rows = ["  OWL", "     ", "F   E", "O   L", "X   K", "     "]
    assert read(lines("WORD SEARCH", joined(" ", rows), "Words: OWL, FOX")) == [
        (Grid(table(rows)), ["OWL", "FOX"])
    ]


@pytest.mark.parametrize(
    "rows", [["A B C D", " E F G H", "I J K L", " M N O P"], ["  A B", " C D E", "F G H I", " J K L"]]
)
def test_a_hexagonal_board_is_refused(rows):
    with pytest.raises(InputError, match=r"(?s)hexagonal.*layout='rows'"):
        read(lines(rows))


@pytest.mark.parametrize(
    ("text", "layout", "rows", "words"),
    [
        ("A B C D\n E F G H\nI J K L\n M N O P", "rows", ["ABCD", "EFGH", "IJKL", "MNOP"], []),
        (lines(SPACED[0], "", SPACED[1:]), "rows", ROWS, []),
        (lines(SPACED[0], "", SPACED[1:], "", WORDS), "titled", ROWS[1:], WORDS),
        ("ABCD\nEFG\nHI\n", "shape", table(["ABCD", "EFG ", "HI  "]), []),
        (lines(SPACED, "", "OTTER HERON"), "lines", ROWS, ["OTTER HERON"]),
        (lines(SPACED, "", "RED FOX"), "words", ROWS, ["RED", "FOX"]),
    ],
)
def test_layout_settles_a_doubt(text, layout, rows, words):
    assert read(text, layout=layout) == [(Grid(rows), words)]


def test_an_unknown_layout():
    with pytest.raises(InputError, match="rows, shape"):
        read(lines(ROWS), layout="round")


@pytest.mark.parametrize(
    "text",
    [
        '["A","B"],' * 2000,
        "AB CD " * 20_000,
        lines(f"{number} A B C" for number in range(5000)),
        lines(SPACED, *(["", f"Some words, and (more) words: {number}."] for number in range(500))),
        "A B\nC D\n\n" * 500,
    ],
    ids=["arrays", "one line", "numbered", "prose", "tiny grids"],
)
def test_work_is_bounded(text, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_STEPS", 30_000)
    monkeypatch.setattr(code, "MAX_BRACKETS", 1000)
    with pytest.raises(LimitError, match="too large"):
        read(text)
