"""Plain input is read as it stands: no row of a typed board is lost, and no word of a list."""

import random
import re

import pytest
from samples import ROWS, WORDS, joined, lines, notes, write

from wordsolver import Grid, InputError, Lexicon, Puzzle, read_puzzle, read_puzzles, roll
from wordsolver.model.grid import cells_of, grid_of
from wordsolver.reading.clean_text import clean_text
from wordsolver.reading.layout import plain_rows
from wordsolver.reading.layout.plain import plain_pages
from wordsolver.reading.page import Options


def parsed(*pieces, **options):
    """The grids that the plain grammar alone gives."""
    pages = plain_pages("text", pieces, Options(**options))
    return pages and [grid_of(page.tables[0]) for page in pages]


def each_cell(change):
    return lambda rows: [[change(r, c, cell) for c, cell in enumerate(row)] for r, row in enumerate(rows)]


CASES = {
    "as rolled": each_cell(lambda r, c, cell: cell),
    "small": each_cell(lambda r, c, cell: cell.lower()),
    "a first capital": each_cell(lambda r, c, cell: cell.lower() if r or c else cell),
    "a capital on each line": each_cell(lambda r, c, cell: cell.lower() if c else cell),
    "the first row in capitals": each_cell(lambda r, c, cell: cell.lower() if r else cell),
    "the first row small": each_cell(lambda r, c, cell: cell if r else cell.lower()),
}
SEPARATORS = ["", " ", "  ", ",", ", ", ";", "\t", "|", " | "]
AROUND = {
    "alone": lambda rows: lines(rows),
    "pasted": lambda rows: "\r\n" + "".join(f"    {row} \r\n" for row in rows) + "    ",
    "under a title": lambda rows: lines("Today's game", "", rows),
    "touching a title": lambda rows: lines("Word Search 3", rows),
    "touching a title as wide as a row": lambda rows: lines("My board", rows),
    "double spaced": lambda rows: "\n\n".join(rows),
}


def typed_boards(seed, count):
    """Each board's cells and its lines. Every other one has a wide cell or ß in its first or last row."""
    chance = random.Random(seed)
    for _ in range(count):
        shape = chance.choice([None, None, (chance.randint(3, 8), chance.randint(3, 8))])
        dice = chance.choice(["classic", "big", "super-big"])
        rows = cells_of(roll(dice, seed=chance.getrandbits(32), shape=shape)).table()
        if chance.random() < 0.5:
            rows[chance.choice([0, -1])][chance.randrange(len(rows[0]))] = chance.choice(["Qu", "Th", "ß"])
        case = chance.choice(list(CASES))
        rows = CASES[case](rows)
        # Unspaced capitals above small letters may be a title, unless the board needs them to be square.
        may_be_title = case == "the first row in capitals" and len(rows) != len(rows[0])
        is_narrow = not may_be_title and all(len(cell) == 1 for row in rows for cell in row)
        separator = chance.choice(SEPARATORS + [""] * 4 if is_narrow else SEPARATORS[1:])
        yield rows, [separator.join(row) for row in rows]


@pytest.mark.parametrize("around", AROUND)
def test_a_typed_board_keeps_every_row(around):
    for rows, typed in typed_boards(around, 400):
        text = AROUND[around](typed)
        assert Grid.parse(text) == Grid(rows), text


def test_a_typed_board_is_plain_and_gets_no_note():
    for rows, typed in typed_boards(1, 400):
        with notes() as told:
            assert parsed(lines(typed), board=True) == [Grid(rows)], typed
            (puzzle,) = read_puzzles(lines(typed).encode(), rules="classic")
        assert (puzzle, told) == (Puzzle(Grid(rows)), [])


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("T I Qu E\nS A R N\nL E D O\nM P S T", "T I Qu E/S A R N/L E D O/M P S T"),
        ("TIQuE\nSARN\nLEDO\nMPST", "T I Qu E/S A R N/L E D O/M P S T"),
        ("TIThE\nSARN\nLEDO\nMPAnT", "T I Th E/S A R N/L E D O/M P An T"),
        ("long\naisp\npewm\nNeai", "long/aisp/pewm/Neai"),
        ("SARN\nLEDO\nMPST\nTIQuE", "S A R N/L E D O/M P S T/T I Qu E"),
        ("T  I  Qu E\nS  A  R  N", "T I Qu E/S A R N"),
        ("What\nlihu\nblee\nleoa", "What/lihu/blee/leoa"),
        ("What\nlihu\nblee\nleoa\nsnrt", "What/lihu/blee/leoa/snrt"),
        ("Pers\nLATG\nSINE\nTERS", "Pers/LATG/SINE/TERS"),
        ("LATG\nSINE\nTERS\nGRoß", "LATG/SINE/TERS/GRoß"),
        ("c:TL a\nt    s[2W]", "c:TL a/t s:DW"),
        ("U|M A\nB -ING\nC D", "U|M A/B -ING/C D"),
        ("A B C D E F\nG H I J K L\nM N O P Q R", "ABCDEF/GHIJKL/MNOPQR"),
        ("#a?\nb*c\n.d_", "#a?/b*c/.d_"),
        ("किताब\nपानीक", "कि ता ब/पा नी क"),
    ],
)
def test_plain_grids(text, board):
    assert parsed(text + "\n", with_words=False) == [Grid.parse(board)] == [Grid.parse(text)]


@pytest.mark.parametrize(
    "text",
    [
        "abc\n",
        "a\nb\nc\n",
        "abc\nde\n",
        "a b c d\ne f\ng h\n",
        "a b\n c d\n",
        "a b c\nd,e,f\n",
        "a b   c\nd   e f\n",
        "a,b,,c\nd,e,,f\n",
        "1 a b\n2 c d\n",
        "* a b\n* c d\n",
        "a b cat\nc d dog\n",
        "abc def\nghi jkl\n",
        "C.A.T\nD.O.G\n",
        "C*A*T\nD*O*G\n",
        "####\nabcd\nefgh\n",
        "ab\ncd\n\nef\ngh\n",
        "ab\ncd\n\nWords:\nred fox\n",
        "Title: Alone\n",
        lines("A B C D E F", "S T U P Q R", "K L M E E T"),
    ],
)
def test_what_is_not_plain(text):
    assert parsed(text) is None


def test_a_row_of_sixteen_letters_may_be_a_board():
    text = lines("perslatgsineters", "ilawbngeiuaoasrl")
    assert parsed(text) == [Grid(text.split())]
    assert len(read_puzzles(text.encode(), rules="classic")) == 2


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_title_as_wide_as_the_rows_is_no_row(case):
    rows = [case(row[:7]) for row in ROWS]
    (puzzle,) = read_puzzles(lines("Animals", rows).encode())
    assert (puzzle.title, puzzle.grid) == ("Animals", Grid(rows))


def test_words_as_wide_as_the_rows_may_touch_them(tmp_path):
    rows = ["FISH", "RXZO", "OQVR", "GULL"]
    for words in ["FROG"], ["frog", "fish"]:
        assert read_puzzle(write(tmp_path, lines(rows, words))) == (Grid(rows), words)


@pytest.mark.parametrize("separator", SEPARATORS)
def test_both_ways_of_splitting_agree_however_the_text_is_cut(separator, monkeypatch):
    chance = random.Random(separator)
    for _ in range(200):
        rows = [chance.choices("abЖß#", k=3) for _ in range(3)]
        text = list(lines([" " + separator.join(row) + " " for row in rows]))
        for _ in range(chance.randrange(3)):
            text[chance.randrange(len(text) - 1)] = chance.choice("a ,\n1\u0301")
        text = "".join(text)
        whole = parsed(text)
        assert parsed(*text.splitlines(keepends=True)) == whole, text
        with monkeypatch.context() as patch:
            patch.setattr(plain_rows.RowForm, "_cells_at_fixed_places", lambda *_: None)
            assert parsed(text) == whole, text


def test_rows_that_must_be_split_one_by_one_are_limited(monkeypatch):
    monkeypatch.setattr(plain_rows, "MAX_LINES", 50)
    assert parsed("a qu\nc d\n" * 25) and parsed("a b\nc d\n" * 26)
    assert parsed("a qu\nc d\n" * 26) is None


def test_what_read_writes_is_plain(tmp_path):
    book = [
        Puzzle(Grid(ROWS), ("OTTER", "Words", "o'clock", "key"), "Solution"),
        Puzzle(Grid.parse("T I Qu E/S A:DL R N"), ("quit",)),
        Puzzle(Grid(["cat", "dog"]), (), "No list, yet"),
    ]
    text = clean_text(book)
    assert parsed(text) == [puzzle.grid for puzzle in book]
    assert [puzzle[:3] for puzzle in read_puzzles(text.encode())] == [puzzle[:3] for puzzle in book]
    with pytest.raises(
        InputError, match=rf"puzzle\.txt, line {text.split(chr(10)).index('T    I    Qu   E') + 1}: a second"
    ):
        read_puzzle(write(tmp_path, text))


LISTS = {
    "a phone's capital on an absent word": ["Zebra", "otter", "heron", "newt"],
    "a capital on the only word that is found": ["Otter", "zebra", "camel"],
    "names among other words": ["Otter", "Heron", "Badger", "zebra"],
    "a phrase among them": ["Zebra", "otter", "red fox", "newt"],
    "words that could be headings": ["Otter", "key", "heron", "Find", "newt"],
}
WRITTEN = {
    "lines": lambda words: words,
    "headed": lambda words: ["Words:", *words],
    "bullets": lambda words: [f"- {word}" for word in words],
    "numbered": lambda words: [f"{n}. {word}" for n, word in enumerate(words, 1)],
    "double spaced": lambda words: "\n\n".join(words),
    "commas": ", ".join,
    "semicolons": "; ".join,
    "tabs": "\t".join,
}


@pytest.mark.parametrize("written", WRITTEN)
@pytest.mark.parametrize("name", LISTS)
def test_a_capital_costs_no_word(name, written, tmp_path):
    words, grid = LISTS[name], lines(joined(" "))
    listed = write(tmp_path, lines(WRITTEN[written](words)), "words.txt")
    assert sorted(Lexicon.from_file(listed)) == sorted(words)
    assert read_puzzle(write(tmp_path, grid), listed) == (Grid(ROWS), words)
    assert read_puzzle(write(tmp_path, grid + "\n" + listed.read_text())) == (Grid(ROWS), words)


@pytest.mark.parametrize("written", ["lines", "bullets", "numbered", "commas", "tabs"])
def test_a_list_of_numbers(written, tmp_path):
    rows, words = ["66201", "95943", "25504", "82807", "10469"], ["662", "9594", "8280", "777"]
    listed = write(tmp_path, lines(WRITTEN[written](words)), "words.txt")
    assert sorted(Lexicon.from_file(listed)) == sorted(words)
    assert read_puzzle(write(tmp_path, lines(rows)), listed) == (Grid(rows), words)
    assert read_puzzle(write(tmp_path, lines(rows)), write(tmp_path, " ".join(words), "w.txt"))[1] == words


@pytest.mark.parametrize(
    ("text", "rows", "words"),
    [
        (
            "ZLSBOY\nIPDGAS\nLEGERN\nWILLIS\nTBUATS\nDSTAMM\n\nstaubt; gas; stamm",
            6,
            ["staubt", "gas", "stamm"],
        ),
        (
            "pylne\nroaew\nrnśżk\nekpio\namoło\n\nkpi\nszlemikami\nwideomankę\npylne",
            5,
            ["kpi", "szlemikami", "wideomankę", "pylne"],
        ),
        ("T I Qu E\nS A R N\nL E D O\nM P S T\nRED\nQUIT\nSALE", 4, ["RED", "QUIT", "SALE"]),
        ("long\naisp\npewm\nNeai", 4, []),
        ("TIThE\nSARN\nLEDO\nMPST", 4, []),
        ("Grid\npers\nlatg\nsine\nters", 4, []),
        ("PETS\npers\nlatg\nsine\nters", 4, []),
        (lines("WORD SEARCH", [row[:6] for row in ROWS]), 9, []),
        (lines("#animals", [row[:8] for row in ROWS]), 9, []),
        (
            lines(ROWS, "", "Mammals", "otter", "stoat", "", "Birds", "heron"),
            9,
            ["otter", "stoat", "heron"],
        ),
        ("Today's board:\nart\noar\ncee\n\nScore: 42\nTime: 3 min", 3, []),
        ("Boggle\n\nS,D,\nE,S,", 2, []),
        ("G N I H\n I M R E\nU N K N", 3, []),
        (lines("Animals", ["おおおたあちし", "かせういのちけ", "かきにたくすち", "とぬこねてのに"]), 4, []),
        (lines(ROWS, "", "ZEBRA", "", "OTTER"), 9, ["ZEBRA", "OTTER"]),
        (lines(ROWS, "", ", ".join(WORDS).capitalize()), 9, ", ".join(WORDS).capitalize().split(", ")),
    ],
)
def test_text_near_a_grid_does_not_change_it(text, rows, words, tmp_path):
    grid, listed = read_puzzle(write(tmp_path, text))
    assert (grid.shape[0], listed) == (rows, words)


@pytest.mark.parametrize("listed", ["bad; Hag; owl", "BAD, HAG", "BADGER\n\nGRÜßE\n\nOTTER\n\nHERON"])
def test_short_words_and_sharp_s_stay_listed(listed, tmp_path):
    rows = [row * 2 for row in ROWS * 2]
    assert read_puzzle(write(tmp_path, lines(rows, "", listed))) == (Grid(rows), re.findall(r"\w+", listed))


def test_a_grid_whose_rows_are_its_words_is_not_swapped_with_them(tmp_path):
    rows, words = ["CAT", "DOG", "EMU"], ["CAT", "DOG", "EMU", "OWL"]
    assert read_puzzle(write(tmp_path, lines(rows)), write(tmp_path, lines(words), "w.txt")) == (
        Grid(rows),
        words,
    )
