"""Mending, against a search of every set of cells."""

import itertools
import random
import string

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles

from wordsolver import Grid, Lexicon, audit, find_words
from wordsolver.data.bundled import bundled
from wordsolver.lines import hitting
from wordsolver.lines.mending import mend
from wordsolver.lines.messages import find_message
from wordsolver.rendering import findings

STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]


def kinds(report):
    return {(fault.word, fault.kind) for fault in report.faults}


def changed_cells(before, after):
    return [cell for cell in itertools.product(*map(range, before.shape)) if before[cell] != after[cell]]


def plant(rng, cells, word, side):
    while True:
        (down, right), row, col = rng.choice(STEPS), rng.randrange(side), rng.randrange(side)
        line = {(row + down * at, col + right * at): letter for at, letter in enumerate(word.upper())}
        fits = all(0 <= r < side and 0 <= c < side for r, c in line)
        if fits and all(cells.get(cell, letter) == letter for cell, letter in line.items()):
            return cells.update(line)


def spoiled(rng, side=15):
    words = rng.sample([word for word in Lexicon.english(common=True) if 5 <= len(word) <= 8], 14)
    cells = {}
    for word in [*words, *rng.sample(words, 2), *rng.sample(["shit", "piss", "wank", "slut"], 2)]:
        plant(rng, cells, word, side)
    letters = string.ascii_uppercase
    return Grid([[cells.get((r, c)) or rng.choice(letters) for c in range(side)] for r in range(side)]), words


def test_a_book_of_spoiled_puzzles_audits_clean():
    rng, rude = random.Random(1), bundled("rude")
    book = (spoiled(rng) for _ in itertools.count())
    # Now and then the answers themselves spell a rude word, or a word lies inside another.
    mendable = (puzzle for puzzle in book if all(fault.cell for fault in audit(*puzzle, forbid=rude).faults))
    for grid, words in itertools.islice(mendable, 30):
        mending = mend(grid, words, forbid=rude)
        assert {"repeated", "forbidden"} <= {kind for _, kind in kinds(audit(grid, words, forbid=rude))}
        assert audit(mending.grid, words, forbid=rude).ok
        assert find_words(mending.grid, words).answers() == find_words(grid, words).answers()
        assert [change.cell for change in mending.changes] == changed_cells(grid, mending.grid)
        assert all(change.after in string.ascii_uppercase for change in mending.changes)
        assert not mending.warnings
        assert mend(grid, words, forbid=rude) == mending
        assert not mend(mending.grid, words, forbid=rude).changes


@given(puzzles(5, longest=5), st.sets(st.sampled_from(list(oracle.DIRECTIONS)), min_size=1), st.booleans())
def test_no_answer_moves_and_no_fault_is_new(puzzle, directions, wrap):
    grid, words, options = (
        Grid(puzzle[0]),
        [*puzzle[1][:12:2], "ab"],
        {"directions": directions, "wrap": wrap},
    )
    forbid = puzzle[1][1:6:2]
    mending = mend(grid, words, forbid=forbid, **options)
    before = audit(grid, list(Lexicon(words)), forbid=forbid, **options)
    assert mending.audit == audit(mending.grid, mending.words, forbid=forbid, **options)
    assert kinds(mending.audit) <= kinds(before)
    assert mending.changes == () or mending.audit.faults != before.faults
    assert (
        find_words(mending.grid, words, **options).answers() == find_words(grid, words, **options).answers()
    )
    assert {cell for row in mending.grid for cell in row} <= {cell for row in grid for cell in row}


@given(st.lists(st.lists(st.integers(0, 11), min_size=1, max_size=3, unique=True), max_size=16))
def test_the_cells_are_the_fewest(sets):
    def touches_all(cells):
        return not any(map(set(cells).isdisjoint, sets))

    cells, is_sure = hitting.fewest_cells(sets)
    assert is_sure and touches_all(cells)
    assert not cells or not any(map(touches_all, itertools.combinations(range(12), len(cells) - 1)))


def test_the_cell_in_the_most_faults_is_not_always_the_one_to_take(monkeypatch):
    sets = [[row, 2 + group] for row in (0, 1) for group, size in enumerate((1, 2, 4)) for _ in range(size)]
    assert hitting.fewest_cells(sets) == ([0, 1], True)
    monkeypatch.setattr(hitting, "_MAX_WORK", 0)
    assert hitting.fewest_cells(sets) == ([2, 3, 4], False)


def test_one_change_mends_faults_that_cross():
    (change,) = mend(["XBX", "MUD", "XGX", "CAT"], ["cat"], forbid=["mud", "bug"]).changes
    assert (change.cell, change.before, set(change.words)) == ((1, 1), "U", {"mud", "bug"})


def test_a_grid_of_two_letters_is_mended_as_far_as_it_can_be():
    rng = random.Random(1)
    grid = ["".join(rng.choices("ab", k=12)) for _ in range(12)]
    mending, before = mend(grid, ["abba", "abbab"]), audit(grid, ["abba", "abbab"])
    assert kinds(mending.audit) <= kinds(before)
    assert len(find_words(mending.grid, ["abba"])) < len(find_words(grid, ["abba"])) / 2


def crowded(seed):
    """A grid of so few letters that many cells have no letter left to become."""
    rng = random.Random(seed)
    letters, cols = rng.sample(string.ascii_lowercase, rng.randint(3, 5)), rng.randint(5, 9)
    words = list(dict.fromkeys("".join(rng.choices(letters, k=rng.randint(3, 5))) for _ in range(9)))
    return ["".join(rng.choices(letters, k=cols)) for _ in range(7)], words[:5], words[5:]


TANGLED = (
    "mawaawmmmm waajaajjma fmwffwmfmm wfjffwmmfj wwmmajfmaf fmmmmamaam jfamjwafmm",
    "jjj maf mfjmaw wjaw mwjffa",
    "mmff amw mfw waf",
)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    ("grid", "words", "forbid"), [[text.split() for text in TANGLED], *map(crowded, range(40))]
)
def test_what_is_left_unmended_a_second_run_cannot_mend(grid, words, forbid, wrap):
    mending = mend(grid, words, forbid=forbid, wrap=wrap)
    assert not mend(mending.grid, words, forbid=forbid, wrap=wrap).changes
    assert mending.audit == audit(mending.grid, words, forbid=forbid, wrap=wrap)
    assert (
        find_words(mending.grid, words, wrap=wrap).answers() == find_words(grid, words, wrap=wrap).answers()
    )
    cells = changed_cells(Grid(grid), mending.grid)
    assert [change[:3] for change in mending.changes] == [(c, Grid(grid)[c], mending.grid[c]) for c in cells]


def test_a_word_inside_a_repeat_is_not_left_standing():
    assert mend(["BRAINY", "XRAINZ", "BRAINY"], ["brainy", "rain"]).audit.ok


@pytest.mark.parametrize("rows", [["кот", "дом", "Zж7"], ["cat", "mud", "XYZ"]])
def test_a_new_letter_is_of_the_old_ones_sort(rows):
    (change,) = mend(rows, [rows[0]], forbid=[rows[1]]).changes
    assert change.after in rows[0] + rows[1] + "ж"


def test_what_cannot_be_mended_is_said():
    mending = mend(["MAP", "URN", "DOG", "XYZ"], ["map", "urn", "dog", "emu"], forbid=["mud", "xyz"])
    assert kinds(mending.audit) == {("emu", "missing"), ("mud", "forbidden")}
    text = "".join(findings.mending_text(mending, True))
    assert text.startswith("Changed 1 cell:\n  row 4, column 1: X becomes ")
    assert "2 faults that could not be mended:" in text
    assert dict(findings.mending_fields(mending, True))["ok"] is False
    assert [row["kind"] for row in findings.mending_rows(mending, True)] == [
        "changed",
        "missing",
        "forbidden",
    ]
    assert list(
        findings.book_summary([(1, "Pets", mending, True), (2, None, audit(["CAT"], ["cat"]), True)])
    )[1:] == [
        "    1. Pets: 1 missing, 1 forbidden; 1 cell changed\n",
        "    2. Puzzle 2: no faults\n",
        "Free of faults: 1 of 2 puzzles.\n",
    ]


def test_a_message_in_the_leftover_is_warned_of():
    (warning,) = mend(["OTTERS", "HAPPYB", "IRTHDA", "YTOYOU"], ["otters"], forbid=["hiy"]).warnings
    assert '"HAPPY BIRTHDAY TO YOU", and 1 of its letters changed' in warning


def test_a_message_is_told_from_filler():
    rng = random.Random(1)
    filler = "".join(rng.choices(string.ascii_lowercase, k=60))
    for message in "good job", "merry christmas", "elephant", "the quick brown fox jumps over the lazy dog":
        assert find_message(message.replace(" ", ""), ())[1] == message
    assert "you found the secret message" in find_message("youfoundthesecretmessage" + filler, ())[1]
    english = "".join(Lexicon.english(common=True))
    assert not any(find_message("".join(rng.choices(english, k=size)), ()) for size in range(20, 220, 2))
