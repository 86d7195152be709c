"""Every puzzle that is made is held to the plain oracle, and not to the audit that made it."""

import hashlib
import logging
import random
from collections import Counter

import oracle
import pytest

import wordsolver as ws
from wordsolver import InputError, Lexicon, make_search
from wordsolver.making.outlines import OUTLINES, outlined

RUDE = list(Lexicon.rude())
EVERYDAY = [word for word in Lexicon.english(common=True) if word.isalpha() and 3 <= len(word) <= 11]
ANIMALS = "aardvark badger camel dolphin elephant ferret giraffe hamster iguana jaguar koala lemur".split()  # noqa: SIM905
ACROSS, DOWN = "horizontal_right", "vertical_down"
FORWARDS = {ACROSS, DOWN, "diagonal_down_right", "diagonal_up_right"}


def words_of(letters, seed):
    """Everyday words with so many letters in all, of which none is another backwards."""
    chance, words = random.Random(seed), []
    while left := letters - sum(map(len, words)):
        word = chance.choice(EVERYDAY)
        if word not in words and word[::-1] not in words and (len(word) == left or len(word) <= left - 3):
            words.append(word)
    return words


def places(puzzle, forbid=RUDE, directions=oracle.DIRECTIONS, spelled=None):
    """Each word's direction and cells. It must have one place of its own, and nothing forbidden may show."""
    grid, words = list(puzzle.grid), spelled or puzzle.words
    found = oracle.occurrences(grid, words, directions)
    own = [each for each in found if not any(set(each[2]) < set(other[2]) for other in found)]
    assert Counter(word for word, _, _ in own) == Counter(words)
    for word, _, cells in oracle.occurrences(grid, forbid):
        assert any(set(cells) <= set(answer) for _, _, answer in own), word
    return {word: (direction, cells) for word, direction, cells in own}


def leftover(puzzle, placed):
    used = {cell for _, cells in placed.values() for cell in cells}
    cells = ((r, c, face) for r, row in enumerate(puzzle.grid) for c, face in enumerate(row))
    return "".join(face for r, c, face in cells if (r, c) not in used and face != "#")


@pytest.mark.parametrize("seed", range(30))
def test_a_puzzle_is_sound_whatever_is_asked(seed):
    chance = random.Random(seed)
    words = words_of(chance.randrange(20, 130), seed)
    shape = chance.choice([None, (14, 17), "16x12", (19, 19, chance.choice(["heart", "circle"])), "star"])
    directions = chance.choice([None, None, chance.sample(sorted(oracle.DIRECTIONS), 3) + [ACROSS]])  # noqa: RUF005
    level = chance.choice(["easy", "medium", "hard"])
    puzzle = make_search(words, shape=shape, level=level, directions=directions, seed=seed, title="T")
    assert (puzzle.words, puzzle.title, puzzle.sure) == (tuple(words), "T", True)
    places(puzzle)
    assert places(puzzle, directions=directions or oracle.DIRECTIONS)
    assert ws.audit(puzzle.grid, words, forbid=Lexicon.rude(), directions=directions).ok


@pytest.mark.parametrize("seed", range(40))
def test_words_that_overlap_in_every_way_get_a_sound_puzzle_or_none(seed, monkeypatch):
    monkeypatch.setattr("wordsolver.making.search._MOST_WORK", 6000)
    chance = random.Random(seed)
    words = sorted({"".join(chance.choices("abcd", k=chance.randint(1, 5))) for _ in range(5)})
    forbid = ["".join(chance.choices("abcde", k=3)) for _ in range(4)]
    puzzle = make_search(words, level="hard", forbid=forbid, shape=(7, 7), seed=seed)
    places(puzzle, forbid)


@pytest.mark.parametrize(("level", "seed"), [("easy", 1), ("medium", 2), ("hard", 3)])
def test_words_with_a_letter_for_every_cell_are_all_placed(level, seed):
    puzzle = make_search(words_of(225, seed), shape=(15, 15), level=level, seed=seed)
    assert puzzle.grid.shape == (15, 15)
    places(puzzle)


def test_the_levels_differ():
    def made(level):
        puzzles = [make_search(ANIMALS, level=level, seed=seed) for seed in range(6)]
        answers = [answer for puzzle in puzzles for answer in places(puzzle).values()]
        covered = sum(len({cell for _, cells in places(each).values() for cell in cells}) for each in puzzles)
        starts = sum(
            len(oracle.occurrences(list(each.grid), [word[:3] for word in ANIMALS])) for each in puzzles
        )
        assert len({each.grid.shape for each in puzzles}) == 1
        side, other = puzzles[0].grid.shape
        assert side == other
        return Counter(direction for direction, _ in answers), covered, starts, side

    easy, medium, hard = map(made, ["easy", "medium", "hard"])
    assert [set(each[0]) for each in (easy, medium, hard)] == [
        {ACROSS, DOWN},
        FORWARDS,
        set(oracle.DIRECTIONS),
    ]
    for directions, *_ in easy, medium, hard:
        assert max(directions.values()) <= 2 * min(directions.values())
    assert easy[1] > medium[1] > hard[1]  # more words cross
    assert hard[2] > 1.9 * 6 * len(ANIMALS) > medium[2]  # each word has a false start
    assert easy[3] <= medium[3] < hard[3]


@pytest.mark.parametrize("seed", range(12))
def test_the_leftover_is_exactly_the_message(seed):
    shape = [None, (11, 11), "heart"][seed % 3]
    words = words_of(98, seed)
    puzzle = make_search(words, shape=shape, message="Well done, you found all 14 words!", seed=seed)
    assert leftover(puzzle, places(puzzle)) == "WELLDONEYOUFOUNDALL14WORDS"


JAPANESE = ["さくら", "ラーメン", "とうきょう", "すし", "コーヒー", "山", "日本"]


@pytest.mark.parametrize(
    ("words", "message", "shape"),
    [
        (["cat", "dog"], "hello", None),  # 11 cells, which is a prime number
        (["中国", "北京", "朋友", "老师", "图书馆"], "你好", None),  # no two words can cross
        (
            JAPANESE,
            "よくできました" * 4 + "ありがとう",
            "star",
        ),
    ],
)
def test_a_message_that_suits_no_whole_grid_gets_one_with_a_short_last_row(words, message, shape):
    puzzle = make_search(words, shape=shape, message=message, seed=1)
    report = ws.audit(puzzle.grid, puzzle.words)
    assert (report.ok, report.leftover) == (True, message.upper())
    assert max(puzzle.grid.shape) <= 2 * min(puzzle.grid.shape)


def test_a_set_of_words_gives_the_same_puzzle_in_every_run():
    assert make_search(set(ANIMALS), seed=1) == make_search(sorted(ANIMALS), seed=1)


def test_a_message_may_hold_listed_and_forbidden_words():
    puzzle = make_search(ANIMALS, message="A koala has no class, and a camel is an ass", level="hard", seed=1)
    assert leftover(puzzle, places(puzzle)) == "AKOALAHASNOCLASSANDACAMELISANASS"


def test_some_words_are_taken_from_a_longer_list():
    options = {"count": 14, "shape": (10, 10), "message": "Read all about it"}
    puzzles = [make_search(Lexicon.english(common=True), seed=seed, **options) for seed in range(3)]
    for puzzle in puzzles:
        assert len(puzzle.words) == 14
        assert leftover(puzzle, places(puzzle)) == "READALLABOUTIT"
    assert len({puzzle.words for puzzle in puzzles}) == 3


def test_a_count_passes_over_what_cannot_be_used():
    words = ["hippopotamus", "cat", "mud", "c#", "dog"]
    assert make_search(words, count=2, shape=(4, 4), forbid=["mud"]).words == ("cat", "dog")
    with pytest.raises(InputError, match="3 words are asked for, and the list has 5, of which 2 fit"):
        make_search(words, count=3, shape=(4, 4), forbid=["mud"])


@pytest.mark.parametrize(
    ("language", "words", "spelled"),
    [
        ("de", ["Äpfel", "Straße", "Öl"], ["aepfel", "strasse", "oel"]),
        ("es", ["niño", "camión"], ["niño", "camion"]),
        ("he", ["שלום", "כלב"], ["שלומ", "כלב"]),
        ("ja", ["ネコ", "うさぎ"], ["ねこ", "うさき"]),
        (None, ["Éclair", "rock & roll", "R2-D2", "it's"], ["éclair", "rockroll", "r2d2", "its"]),
        (None, ["κόσμος", "ήλιος"], None),
        (None, ["кот", "ёж"], None),
        (None, ["किताब", "पानी", "नमस्ते"], None),
        (None, ["猫", "小鳥", "犬"], None),
        (None, ["고양이", "강아지"], None),
        (None, ["🍎🍌", "🍇🍎🍓"], None),
        (None, ["31415", "2718"], None),
    ],
)
def test_any_script_and_language(language, words, spelled):
    puzzle = make_search(words, language=language, shape=(8, 8), seed=1)
    assert puzzle.words == tuple(words)
    places(puzzle, spelled=spelled)
    assert ws.audit(puzzle.grid, Lexicon(words, language=language)).ok
    faces = {face for row in puzzle.grid for face in row}
    assert all(face == face.upper() for face in faces)
    assert (
        words[0].isascii() or spelled or not any(map(str.isascii, faces))
    )  # the filler is of the same script


def test_turkish_capitals_keep_their_dots():
    puzzle = make_search(["iki", "ılık"], language="tr", shape=(1, 7), seed=1)
    assert "".join(next(iter(puzzle.grid))) in ("İKİILIK", "ILIKİKİ")


def test_a_word_and_its_mirror_share_their_cells_unless_that_is_ruled_out(caplog):
    words = ["star", "rats", "level", "rain", "rainbow"]
    with caplog.at_level(logging.WARNING):
        placed = places(make_search(words, seed=1))
        assert set(placed["star"][1]) == set(placed["rats"][1])
        assert "'rats' is 'star' backwards, so it reads backwards" in caplog.text
        placed = places(make_search(words, directions="E,S", seed=1), directions={ACROSS, DOWN})
        assert "only in the directions that were given" in caplog.text
    placed = places(make_search(words, directions="E,W,S", seed=1))
    assert {placed["star"][0], placed["rats"][0]} == {ACROSS, "horizontal_left"}


def test_a_word_that_is_listed_twice_is_hidden_once_with_a_note(caplog):
    assert make_search(["cat", "dog", "CAT"]).words == ("cat", "dog")
    assert "'cat' is listed more than once" in caplog.text


def test_the_rude_list_is_the_default_and_can_be_replaced():
    def rude(**options):
        grids = (
            make_search(["sass", "assess", "tat"], shape=(9, 9), seed=seed, **options).grid
            for seed in range(4)
        )
        return [not ws.audit(grid, ["sass", "assess", "tat"], forbid=RUDE).ok for grid in grids]

    assert (any(rude()), any(rude(forbid=())), any(rude(forbid=["zzz"]))) == (False, True, True)


def test_a_shape_of_ones_own():
    for shape in ("xxxx/x..x/xxxx", ["xxxx", "x..x", "xxxx"], "xxxx\nx..x\nxxxx\n"):
        puzzle = make_search(["frog", "toad"], shape=shape, seed=1)
        assert [[face == "#" for face in row] for row in puzzle.grid][1] == [False, True, True, False]
        places(puzzle)


@pytest.mark.parametrize("name", OUTLINES)
def test_an_outline_is_symmetric_and_reaches_every_side(name):
    for rows, cols in (5, 5), (12, 12), (15, 15), (9, 20):
        cells = {divmod(cell, cols) for cell in outlined(rows, cols, name).cells}
        assert cells == {(row, cols - 1 - col) for row, col in cells}
        assert ({row for row, _ in cells}, {col for _, col in cells}) == (set(range(rows)), set(range(cols)))
        assert len(cells) < rows * cols
    assert make_search(["cat"], shape=f"9x9 {name}", seed=1) == make_search(
        ["cat"], shape=(9, 9, name), seed=1
    )


def test_a_seed_gives_the_same_puzzle_on_every_platform():
    puzzles = [
        make_search(ANIMALS, level="hard", shape="heart", seed="2027-01-01", forbid=["tea"]),
        make_search(ANIMALS, shape=(9, 9), seed=7, forbid=()),
        make_search(ANIMALS, count=8, message="At the zoo", seed=-7, forbid=()),
    ]
    assert hashlib.sha256(repr(puzzles).encode()).hexdigest()[:12] == "f00f86ef8b94"
    assert make_search(ANIMALS).grid != make_search(ANIMALS).grid


@pytest.mark.parametrize(
    ("words", "options", "says", "remedy"),
    [
        (ANIMALS, {"shape": (7, 7)}, "'aardvark' needs 8 cells, and the longest line has 7", "10x10"),
        (ANIMALS, {"shape": (3, 30), "directions": "S"}, "longest line has 3", "11x11"),
        (ANIMALS, {"shape": (12, 12), "message": "hi"}, "which is 66 too few for 144 cells", "8x9"),
        (["cat"], {"shape": (3, 3), "message": "far too long"}, "4 too many for 9 cells", None),
        (
            ["abc", "def", "ghi", "jkl"],
            {"shape": (3, 3)},
            "no way to fit 4 words of 12 letters into 9 cells",
            "4x4",
        ),
        (
            ["cat"],
            {"forbid": "abcdefghijklmnopqrstuvwxyz".replace("", " ").split()},
            "forbid fewer words",
            None,
        ),
        ([], {}, "no words", None),
        (["c#"], {}, "'#' does not stand for itself", None),
        (["R&B", "RB"], {}, "are the same in a grid", None),
        (["cat"], {"message": "?!"}, "has no letters", None),
        (["cat"], {"level": "expert"}, "choose from easy, medium, hard", None),
        (["cat"], {"shape": "blob"}, "choose from circle", None),
        (["x" * 101], {}, "no grid of up to 10,000 cells", None),
        (Lexicon.english(), {}, "no word search can hold", None),
    ],
)
def test_a_refusal_says_what_to_relax(words, options, says, remedy, monkeypatch):
    monkeypatch.setattr("wordsolver.making.search._MOST_WORK", 2000)
    with pytest.raises(InputError, match=says) as refusal:
        make_search(words, seed=1, **options)
    if remedy:
        assert refusal.value.remedies[0][:2] == ("shape", remedy)
        make_search(words, seed=1, **options | {"shape": remedy})


def test_the_time_limit():
    with pytest.raises(ws.TimeLimitError):
        make_search(words_of(400, 1), shape=(15, 15), time_limit=0)
