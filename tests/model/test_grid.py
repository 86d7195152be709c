import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wordsolver._core.cells import plain_cells
from wordsolver.errors import InputError, LimitError
from wordsolver.model import cells, notation
from wordsolver.model.grid import Grid, as_grid, cells_of

PERS = [list("pers"), list("latg"), list("sine"), list("ters")]
HAN = [chr(0x4E00 + number) for number in range(600)]


def rows_of(value):
    return as_grid(value)._cells.table()


@pytest.mark.parametrize(
    "value",
    [
        "pers/latg/sine/ters",
        "pers latg sine ters",
        "pers,latg,sine,ters",
        "pers|latg|sine|ters",
        "pers-latg-sine-ters",
        "pers - latg - sine - ters",
        "p e r s - l a t g - s i n e - t e r s",
        "p e r s|l a t g|s i n e|t e r s",
        "pers / latg / sine / ters/",
        "p e r s / l a t g / s i n e / t e r s",
        "p,e,r,s/l,a,t,g/s,i,n,e/t,e,r,s",
        "perslatgsineters",
        " perslatgsineters\n",
        "p e r s l a t g s i n e t e r s",
        "pers\nlatg\nsine\nters",
        "\n    p e r s\n    l a t g\n    s i n e\n    t e r s\n    ",
        '["pers", "latg", "sine", "ters"]',
        ["pers", "latg", "sine", "ters"],
        ["pers\n", "latg\n", "sine\n", "ters"],
        ("p e r s", "l a t g", "s i n e", "t e r s"),
        ["p e r s", "l  a t g ", "s\ti\tn\te", "t e r s"],
        ["pers", list("latg"), tuple("sine"), "ters"],
        PERS,
    ],
)
def test_every_form_gives_the_same_grid(value):
    assert rows_of(value) == PERS
    assert as_grid(value) == Grid(value) == Grid(PERS)
    assert hash(as_grid(value)) == hash(Grid(PERS))


@pytest.mark.parametrize(
    ("value", "rows"),
    [
        ("a", [["a"]]),
        ("s t o n e", [list("stone")]),
        ("stone/", [list("stone")]),
        ("qu i/t e", [["qu", "i"], ["t", "e"]]),
        ("Qu i t e", [["Qu", "i"], ["t", "e"]]),
        ("quite", [["qu", "i"], ["t", "e"]]),
        ("quit", [["q", "u"], ["i", "t"]]),
        ("abqud/efgh", [["a", "b", "qu", "d"], list("efgh")]),
        ("qua/qub", [list("qua"), list("qub")]),
        ("ab.d/efgh/i.kl", [list("ab.d"), list("efgh"), list("i.kl")]),
        ("a b c, d e f", [list("abc"), list("def")]),
        ("abcd-efgh", [list("abcd"), list("efgh")]),
        ("abqud-efgh", [["a", "b", "qu", "d"], list("efgh")]),
        ("ab-defghi", [list("ab-"), list("def"), list("ghi")]),
        ("E:DL TH:9 / U|M -ING", [["E:DL", "TH:9"], ["U|M", "-ING"]]),
        ("a DE- c U|M", [["a", "DE-"], ["c", "U|M"]]),
        ("a b; U|M e(TL)", [["a", "b"], ["U|M", "e:TL"]]),
        ("ab(DL)/c[3W]d", [["a", "b:DL"], ["c:TW", "d"]]),
        ("abc(DL) def ghi", [["a", "b", "c:DL"], list("def"), list("ghi")]),
        ("ab:DLcd", [["a", "b:DL"], ["c", "d"]]),
        (["a U/M", "E[3L] b"], [["a", "U|M"], ["E:TL", "b"]]),
        (["ab(DL)", "c(TW)d"], [["a", "b:DL"], ["c:TW", "d"]]),
        (["a:1", "b(c"], [list("a:1"), list("b(c")]),
        ("a?/#*", [["a", "?"], ["#", "*"]]),
        ("किता/बपा", [["कि", "ता"], ["ब", "पा"]]),
        ("🇫🇷🇩🇪/👩‍🔬a", [["🇫🇷", "🇩🇪"], ["👩‍🔬", "a"]]),
        (["n\u0303a", "\u1112\u1161\u11abb"], [["ñ", "a"], ["한", "b"]]),
        ([["n\u0303", "Th"]], [["ñ", "Th"]]),
        (["ab d", "efgh"], [["a", "b", "", "d"], list("efgh")]),
        (["a b", "cde"], [["a", "", "b"], list("cde")]),
        (["a b c", "  d  "], [list("abc"), ["", "d", ""]]),
        (["Qu a", "b c"], [["Qu", "a"], ["b", "c"]]),
        (["a\0"], [["a", "\0"]]),
    ],
)
def test_cells(value, rows):
    assert rows_of(value) == rows


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("", "empty"),
        ([], "empty"),
        ([""], "empty"),
        ([[], []], "empty"),
        (["abc", "de"], "row 2 has 2 cells but row 1 has 3"),
        (["a b c", "d e"], "row 2 has 2 cells"),
        ([["a"], ["b", "c"]], "row 2 has 2 cells"),
        ("abc/de/fghi", "row 2 has 2 cells"),
        ("pers-latg-sine-ter", "row 4 has 3 cells"),
        ("ab//cd", "row 2 has 0 cells"),
        ("pers latg sine t", "row 4 has 1 cell"),
        ("abcdefghijklmno", "15 letters"),
        ("board.txt", "file name"),
        ("data/my.grid", "file name"),
    ],
)
def test_bad_grids(value, message):
    with pytest.raises(InputError, match=message):
        as_grid(value)


@pytest.mark.parametrize(
    "value", [None, 3, b"abcd", [1, 2], [[1]], [["a", None]], [[["a"]]], [b"ab"], {"ab"}]
)
def test_wrong_types(value):
    with pytest.raises(TypeError):
        as_grid(value)


def test_numpy_arrays():
    numpy = pytest.importorskip("numpy")
    grid = Grid(numpy.array([["Qu", "ж"], ["", "b"]]))
    assert grid == Grid([["Qu", "ж"], ["", "b"]])
    assert type(grid[0, 0]) is str
    assert rows_of(numpy.array(["ab", "cd"])) == [["a", "b"], ["c", "d"]]
    with pytest.raises(TypeError):
        Grid(numpy.zeros((2, 2)))


def test_arrays_and_frames_that_are_no_grid_are_refused():
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    with pytest.raises(TypeError, match="3 dimensions"):
        Grid(numpy.full((2, 2, 1), "a"))
    with pytest.raises(TypeError, match="to_numpy"):
        Grid(pandas.DataFrame(PERS))
    assert Grid(pandas.DataFrame(PERS).to_numpy()) == Grid(PERS)


def test_a_grid_iterates_over_its_rows():
    assert list(Grid(PERS)) == PERS
    assert len(Grid(["abc", "def"])) == 2


def test_a_tile_is_its_letters_but_prints_whole():
    grid = Grid([["e(TL)", "TH:9"], ["U|M", "DE-"]])
    assert list(grid) == [[grid[0, 0], grid[0, 1]], [grid[1, 0], grid[1, 1]]] == [["e", "TH"], ["U|M", "DE-"]]
    assert str(grid) == "e:TL TH:9\nU|M  DE-"


def test_indexing():
    grid = Grid(["abc", "def"])
    assert (grid.shape, grid[0, 2], grid[-1, -3]) == ((2, 3), "c", "d")
    with pytest.raises(IndexError):
        grid[0, 3]
    with pytest.raises(TypeError):
        grid[0]


def test_a_grid_cannot_be_changed():
    with pytest.raises(AttributeError):
        Grid("abcd")._cells = None


@pytest.mark.parametrize("count", [1, 255, 256, 257, 600])
def test_numbers_widen_past_256_kinds(count):
    grid = Grid(["".join(HAN[:count])])
    assert grid == Grid([HAN[:count]])
    assert cells_of(grid).kinds == tuple(HAN[:count])
    assert len(cells_of(grid).numbers) == count * (1 if count <= 256 else 2)
    assert rows_of(pickle.loads(pickle.dumps(grid))) == [HAN[:count]]


def test_latin_1_grids_share_their_kinds():
    grid = Grid([["é", ""], ["a", "e\u0301"]])
    assert cells_of(grid).numbers == b"\xe9\0a\xe9"
    assert cells_of(grid).kinds is pickle.loads(pickle.dumps(grid))._cells.kinds is cells.LATIN1
    assert copy.deepcopy(grid) == grid


def test_limits():
    with pytest.raises(LimitError, match="100,000,000 cells"):
        Grid(["a" * 10_001] * 10_000)
    with pytest.raises(LimitError, match="100,000,000 cells"):
        Grid([["a"] * 10_001] * 10_000)
    with pytest.raises(LimitError, match="distinct"):
        Grid([[str(number) for number in range(65_001)]])


def tables(cell, most=5):
    return st.integers(1, most).flatmap(
        lambda cols: st.lists(st.lists(cell, min_size=cols, max_size=cols), min_size=1, max_size=most)
    )


@settings(derandomize=True, deadline=None)
@given(tables(st.sampled_from(["", " ", "a", "Qu", "ж", "\0", "\ufffe", "😀", "\ud800", ",", "'"])))
def test_any_cells_survive_packing_and_repr(rows):
    grid = Grid(rows)
    assert rows_of(grid) == rows
    assert eval(repr(grid)) == grid


@settings(derandomize=True, deadline=None, max_examples=300)
@given(tables(st.sampled_from([*"aEtZñжж#?山", "Qu", "कि", "😀"])))
def test_str_reads_back(rows):
    assume(len(rows[0]) > 1 or ["Qu"] not in rows)
    grid = Grid(rows)
    assert Grid.parse(str(grid)) == grid


def test_str_keeps_every_cell_in_its_place():
    assert str(Grid([["a", ""], ["", ""], ["", "Qu"]])) == "a  #\n#  #\n#  Qu"
    assert Grid.parse(str(Grid(["12", "34"]))) == Grid(["12", "34"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"abQ?#_/ ", " ", "/", "Qu", ":DL", ":TW", ":dl", ":", "-"]), max_size=12))
def test_the_core_reads_a_board_as_the_general_rules_do(parts):
    text = "".join(parts)
    if plain := plain_cells(text):
        assert plain == notation._parse_any_board(text.strip())
    if plain := plain_cells(rows := text.split("/")):
        assert plain == notation.pack_rows(notation.split_rows(rows))


def test_a_file_of_one_line_is_one_row(tmp_path):
    (tmp_path / "abcd").write_text("perslatgsineters\n")
    assert Grid.from_file(tmp_path / "abcd").shape == (1, 16)


def test_a_plain_puzzle_imports_nothing_heavy(tmp_path):
    (tmp_path / "grid.txt").write_text("C A T\nD O G\n")
    (tmp_path / "words.txt").write_text("CAT\nHOT DOG\n")
    program = (
        "import sys, typing\n"
        "class Pair(typing.NamedTuple): first: int\n"  # for this, Python 3.14 itself imports ast
        "before = set(sys.modules)\n"
        "from wordsolver.model.grid import Grid\n"
        "from wordsolver.reading import puzzles\n"
        "from wordsolver.reading.dictionaries import lists as dictionary\n"
        "Grid.from_file(sys.argv[1]), list(dictionary.read_entries(sys.argv[2], None))\n"
        "print(*set(sys.modules) - before)"
    )
    command = [sys.executable, "-c", program, tmp_path / "grid.txt", tmp_path / "words.txt"]
    imported = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    heavy = {"regex", "openpyxl", "json", "csv", "ast", "gzip", "pathlib", "inspect", "logging"}
    assert not imported & heavy
