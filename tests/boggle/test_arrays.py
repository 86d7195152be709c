"""NumPy arrays of boards give what the same boards give as lists."""

import random

import pytest

from wordsolver import InputError, Lexicon, roll, score_boards, solve_boggle, survey
from wordsolver.boggle import scoring

np = pytest.importorskip("numpy")

WORDS = Lexicon.english(common=True)
GRIDS = [roll(seed=seed) for seed in range(16)]
SCORES = [solve_boggle(grid, WORDS).score for grid in GRIDS]
CUBE = np.array([list(grid) for grid in GRIDS])
LETTERS = CUBE.astype("U1")  # in which Q is the Qu face
CODES = LETTERS.astype("S1").view("u1")
STRINGS = LETTERS.reshape(16, 16).view("U16").ravel()

ARRAYS = {
    "U2": CUBE,
    "S2": CUBE.astype("S"),
    "U1": LETTERS,
    "big-endian": LETTERS.astype(">U1"),
    "S1": LETTERS.astype("S1"),
    "uint8": CODES,
    "int64": CODES.astype("i8"),
}


@pytest.fixture
def no_python_reader(monkeypatch):
    monkeypatch.delattr(scoring, "as_board")


@pytest.mark.parametrize("name", ARRAYS)
@pytest.mark.parametrize("shape", [(16, 16), (16, 4, 4)])
@pytest.mark.parametrize("threads", [None, 2])
def test_arrays_of_cells(no_python_reader, name, shape, threads):
    array = ARRAYS[name].reshape(shape)
    forms = [
        array,
        np.asfortranarray(array),
        np.repeat(array, 2, axis=-1)[..., ::2],
        array[::-1].copy()[::-1],
    ]
    assert [score_boards(form, WORDS, threads=threads) for form in forms] == [SCORES] * 4
    assert [score_boards(array[:count], WORDS) for count in (0, 1, 4)] == [[], SCORES[:1], SCORES[:4]]


@pytest.mark.parametrize("dtype", ["U16", "S16", "U40", ">U16", "S600"])
@pytest.mark.parametrize("rules", ["classic", "spellcast"])
def test_arrays_of_board_strings(no_python_reader, dtype, rules):
    array = np.tile(STRINGS.astype(dtype), 80)[::2]
    assert survey(array, WORDS, rules=rules) == survey(STRINGS.tolist()[::2] * 80, WORDS, rules=rules)


def test_other_arrays_of_boards():
    flat, rows = CUBE.reshape(16, 16), LETTERS.view("U4").reshape(16, 4)
    forms = [flat.tolist(), list(flat), flat.astype(object), np.ma.array(flat), rows, rows.astype("S")]
    assert "Qu" in CUBE
    assert [score_boards(boards, WORDS) for boards in forms] == [SCORES] * len(forms)


def outcome(boards, words, rules):
    try:
        return survey(boards, words, rules=rules)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("rules", ["classic", "spellcast", "word-blitz"])
@pytest.mark.parametrize("seed", range(10))
def test_any_cells_and_strings_are_read_as_in_lists(rules, seed):
    rng = random.Random(seed)
    cells = [*"aaeetts#?*. é\u212bж山😀", "", "e\u0301", "Qu", "th", "t|s", "e:DW", "a$", "ing-", "\ud800"]
    words = Lexicon("".join(rng.choices("aetséåж山😀", k=3)) for _ in range(300))
    boards = [[rng.choices(cells, k=3) for _ in range(2)] for _ in range(40)]
    assert outcome(np.array(boards), words, rules) == outcome(boards, words, rules)
    for board in boards:
        texts = ["teas", "/".join(map(rng.choice(["", " "]).join, board))]
        assert outcome(np.array(texts), words, rules) == outcome(texts, words, rules)


@pytest.mark.parametrize("dtype", ["U", "S"])
@pytest.mark.parametrize("bad", ["tea", ""])
def test_a_bad_board_string_is_named(dtype, bad):
    boards = ["teas"] * 700 + [bad, "teas"]
    assert outcome(np.array(boards, dtype), WORDS, "big") == outcome(boards, WORDS, "big")
    assert outcome(boards, WORDS, "big").startswith("board 701: ")


def with_code(code, dtype):
    codes = np.tile(CODES, (50, 1, 1)).astype(dtype)
    codes[700, 1, 2] = code
    return codes


@pytest.mark.parametrize("function", [score_boards, survey])
@pytest.mark.parametrize(
    ("array", "error", "says"),
    [
        (CODES.astype(float), TypeError, "float64 holds no letters"),
        (CODES > 70, TypeError, "bool holds no letters"),
        (CODES.ravel(), TypeError, r"shape \(256,\) is not many boards"),
        (memoryview(CODES), TypeError, "not memoryview"),
        (LETTERS[None], TypeError, "is not many boards"),
        (np.ma.masked_equal(LETTERS, "E"), TypeError, "board 1: "),
        (CODES - 65, InputError, "board 1: the number .* add 97"),
        ((CODES - 65).view("S1"), InputError, "board 1: the byte "),
        (with_code(0, "u1"), InputError, "board 701: the number 0 "),
        (with_code(200, "u1"), InputError, "board 701: the number 200 "),
        (with_code(97 + 256, "i4"), InputError, "board 701: the number 353 "),
        (with_code(-97, "i1"), InputError, "board 701: the number -97 "),
        (np.array([b"teas", "téa".encode()]), InputError, "board 2: the byte 195 .* decode"),
        (CUBE[0], InputError, r"shape \(4, 4\) could be read in more than one way"),
        (CODES.reshape(16, 16)[:, :12], InputError, r"shape \(16, 12\)"),
        (STRINGS[:1, None], InputError, r"shape \(1, 1\)"),
    ],
)
def test_a_bad_array_is_refused(function, array, error, says):
    with pytest.raises(error, match=says):
        function(array, WORDS)


def test_numpy_takes_a_survey_with_no_copy():
    found = survey(GRIDS, WORDS)
    for numbers in found.scores, found.counts, found.longest:
        view = np.asarray(numbers)
        assert (view.dtype, view.ctypes.data) == (np.int64, numbers.buffer_info()[0])
