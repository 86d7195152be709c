"""What surrounds a proof's search: its arguments, its classes, stopping and going on."""

import itertools
import json
import logging
import math
import os
import pickle
import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest

from wordsolver import InputError, Lexicon, LimitError, Rules, feedback, optimize, prove, solve_boggle
from wordsolver._core.watch import Watch
from wordsolver.boggle.proof import checkpoint, estimate, running, tasks
from wordsolver.boggle.proof.boards import boards_of
from wordsolver.boggle.proof.classes import choose_classes, copies
from wordsolver.boggle.proof.groups import Usage, fewest_groups, grouped
from wordsolver.boggle.proof.ledger import Ledger
from wordsolver.boggle.proof.tasks import ClassSearch, Task
from wordsolver.model.shape import as_shape

WORDS = [
    "tea",
    "eat",
    "ate",
    "seat",
    "east",
    "teas",
    "sate",
    "rate",
    "stare",
    "tears",
    "rest",
    "arts",
    "sear",
]


@pytest.fixture(scope="module")
def common():
    return Lexicon.english(common=True)


@pytest.fixture(scope="module")
def whole(common):
    return prove((2, 3), common, at_least=40)


def listed(proof):
    return [(str(solution.board), solution.score) for solution in proof.boards]


def test_the_best_three_by_three_boards(enable):
    """The class that holds the record, as hybrid-boggle has it."""
    letters = ["bcdfghklmnprstv"] * 9
    letters[1] = letters[4] = letters[7] = "aeiou"
    proof = prove((3, 3), enable, at_least=528, letters=letters)
    assert proof.complete
    assert listed(proof)[0] == ("D E S\nL A T\nP E R", 545)


def test_without_a_score_it_takes_the_best_that_is_found(common, whole):
    proof = prove((2, 3), common)
    assert proof.at_least == optimize((2, 3), common, seed=0).score == whole.boards[0].score
    assert listed(proof) == [each for each in listed(whole) if each[1] == proof.at_least]


def test_without_a_score_it_keeps_to_the_letters(common):
    letters = ["bcd", "ou", "mnz", "gt", "ou", "kxb"]
    every = prove((2, 3), common, letters=letters, at_least=0)
    assert len(every.boards) == 3 * 2 * 3 * 2 * 2 * 3
    assert listed(prove((2, 3), common, letters=letters))[0] == listed(every)[0]


def test_a_shape_that_no_word_fits():
    proof = prove((1, 2), WORDS)
    assert (proof.boards, proof.complete, proof.at_least) == ([], True, 1)


@pytest.mark.parametrize("letters", [["T", "e E", "aa"], ["t", "e", "", "a"], ["t", "e", "#", "A"]])
def test_letters_with_or_without_the_holes(letters):
    assert listed(prove("xx/.x", WORDS, at_least=1, letters=letters)) == [("T E\n# A", 3)]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"shape": (3, 6)}, LimitError, "18 cells, and a proof can take 16"),
        ({"rules": "ruzzle"}, InputError, "rules that score a word by its length"),
        ({"words": []}, InputError, "no letters"),
        ({"at_least": -1}, InputError, "at_least must be at least 0"),
        ({"at_least": 2.5}, TypeError, "at_least must be a whole number"),
        ({"letters": "seat"}, TypeError, "a string for each cell"),
        ({"letters": ["a", "b", "c", 4]}, TypeError, "must be a string"),
        ({"letters": ["a", "b", "c"]}, InputError, "given for 3 cells, and the shape has 4"),
        ({"letters": ["a", "b", "", "d"]}, InputError, "row 2, column 1 is given no letters"),
        (
            {"letters": ["a", "b?", "c", "d"]},
            InputError,
            r"row 1, column 2 is given '\?', which is not a letter",
        ),
        (
            {"letters": ["a", "ß", "c", "d"]},
            InputError,
            "'ß', which spells 'ss'; in a proof, a cell holds one",
        ),
        ({"letters": ["[ab]", *"bcd"]}, InputError, r"'\[', which is not a letter"),
        ({"shape": "xx/x.", "letters": [*"abcd"]}, InputError, "row 2, column 2 is a hole"),
        ({"checkpoint": "no/such/folder"}, InputError, "its folder does not exist"),
    ],
)
def test_what_cannot_be_proved(options, error, message):
    with pytest.raises(error, match=message):
        prove(**{"shape": (2, 2), "words": WORDS} | options)


def test_the_boards_are_a_sequence(whole, common):
    boards = whole.boards
    assert boards == list(boards) == boards[:] != boards[1:]
    assert boards.index(boards[-1]) == len(boards) - 1
    assert boards[-1].words == solve_boggle(boards[-1].board, common).words
    assert listed(pickle.loads(pickle.dumps(whole))) == listed(whole)
    assert repr(boards).count("Solution") == 3 < len(boards)
    with pytest.raises(IndexError):
        boards[len(boards)]


def test_a_task_that_finds_many_boards_hands_back_the_rest():
    lexicon = Lexicon(["cat", "dog"])
    boards = boards_of(as_shape((3, 4)), lexicon, Rules(), ["catdog"] * 12)
    found, left = Task(boards, 1, 1 << 30, 1 << 26).run(lexicon, boards.letters, Watch())
    assert tasks.BOARDS_PER_TASK <= len(found) < 2 * tasks.BOARDS_PER_TASK
    assert left


def test_too_many_boards(monkeypatch):
    monkeypatch.setattr(running, "MAX_BOARDS", 10)
    with pytest.raises(LimitError, match="more than 10 boards have a score of 1 or more") as caught:
        prove((2, 2), WORDS, at_least=1)
    assert caught.value.remedies[0].option == "at_least"


# ---- Classes


@pytest.mark.parametrize("size", [2, 7, 15, 16, 26, 30, 31, 33, 200])
def test_groups_hold_each_letter_once(size):
    rng, letters = random.Random(size), "".join(chr(0x4E00 + number) for number in range(size))
    pairs = Counter(tuple(rng.choices(letters, k=2)) for _ in range(rng.choice([0, 500])))
    usage = Usage({letter: 10_000 // (rank + 1) for rank, letter in enumerate(letters)}, pairs)
    for count in range(fewest_groups(letters), min(size, 20) + 1):
        groups = grouped(letters, count, usage)
        assert sorted("".join(groups)) == sorted(letters)
        assert len(groups) == count
        assert all(0 < len(group) <= 15 for group in groups)


@pytest.mark.parametrize("shape", [(3, 3), (2, 4), ".x./xxx/.x.", "xxx/xx."])
def test_the_classes_stand_for_every_board_once(shape, common):
    boards = boards_of(as_shape(shape), common, Rules(), None)
    usage = ClassSearch(Task(boards, 1, 1 << 20, 0), common, Watch()).usage
    fitting = itertools.chain([False] * 30, itertools.repeat(True))
    classes = choose_classes(boards, usage, lambda _: next(fitting))
    assert {len(groups) for groups in classes.groups} >= {3}
    assert any(set(group) >= set("aeiou") and "t" not in group for group in classes.groups[0])
    every = [classes.at(position) for position in range(classes.total)]
    assert len(set(every)) == len(every)
    assert sum(copies(each, boards) * math.prod(map(len, each)) for each in every) == 26 ** len(every[0])


def test_a_class_is_split_to_fit_the_memory(common):
    boards = boards_of(as_shape((3, 3)), common, Rules(), ["aeiou", "lnrst"] * 4 + ["st"])
    found, (one, other) = Task(boards, 150, 1 << 16, 0).run(common, boards.letters, Watch())
    (cell,) = [cell for cell in range(9) if one[cell] != other[cell]]
    assert (found, cell, sorted(one[cell] + other[cell])) == ({}, 4, sorted("aeiou"))


@pytest.mark.parametrize("make", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))])
def test_on_an_executor(make, common, whole):
    with make(2) as executor:
        assert listed(prove((2, 3), common, at_least=40, executor=executor)) == listed(whole)


# ---- Stopping, and going on


class Interrupter(feedback.Listener):
    """Presses Ctrl-C once the share that is done has grown."""

    def __init__(self):
        self.first = None

    def progress(self, task, done, total):
        if self.first not in (None, done):
            raise KeyboardInterrupt
        self.first = done


def interrupted(*arguments, **options):
    token = feedback.listener.set(Interrupter())
    try:
        return prove(*arguments, **options)
    finally:
        feedback.listener.reset(token)


def test_going_on_after_every_stop(common, whole, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "BUDGET", 0)
    options, shares = {"at_least": 40, "threads": 1, "checkpoint": tmp_path / "proof.json"}, [0]
    for _ in range(6):
        proof = interrupted((2, 3), common, **options)
        assert not proof.complete
        assert shares[-1] < proof.done < 1
        assert set(listed(proof)) <= set(listed(whole))
        shares.append(proof.done)
    monkeypatch.undo()
    assert listed(prove((2, 3), common, **options)) == listed(whole)
    assert os.listdir(tmp_path) == ["proof.json"]

    monkeypatch.setattr(ClassSearch, "run", None)  # a finished proof is not searched again
    again = prove((2, 3), common, checkpoint=options["checkpoint"])
    assert (again.complete, again.at_least, listed(again)) == (True, 40, listed(whole))


def test_ctrl_c_between_any_two_lines_of_the_ledger(tmp_path):
    options, expected = {"at_least": 8, "threads": 1}, prove((2, 3), WORDS, at_least=8)
    for last_line in range(1, 120, 3):
        lines = itertools.count(1)

        def trace(frame, event, _, lines=lines, last_line=last_line):
            if frame.f_code not in (Ledger.record.__code__, Ledger.begin_class.__code__):
                return None
            if event == "line" and next(lines) == last_line:
                raise KeyboardInterrupt
            return trace

        path, usual = tmp_path / str(last_line), sys.gettrace()
        sys.settrace(trace)
        try:
            assert not prove((2, 3), WORDS, checkpoint=path, **options).complete
        finally:
            sys.settrace(usual)
        assert listed(prove((2, 3), WORDS, checkpoint=path, **options)) == listed(expected)


@pytest.mark.parametrize("at_least", [None, 1000])
def test_the_time_limit(common, at_least, tmp_path, caplog):
    proof = prove((4, 4), common, at_least=at_least, time_limit=0.05, checkpoint=tmp_path / "proof.json")
    assert (proof.complete, proof.at_least) == (False, at_least)
    assert proof.done < 0.01
    assert ("the checkpoint has gained nothing" in caplog.text) == (proof.done == 0)


def test_a_killed_process_loses_no_finished_class(common, tmp_path):
    path = tmp_path / "proof.json"
    call = (
        f"w.prove((3, 3), w.Lexicon.english(common=True), at_least=230, threads=1, checkpoint={str(path)!r})"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(
        [sys.executable, "-c", f"import wordsolver as w; {call}"], env=environment
    ) as process:
        while process.poll() is None and not (
            path.exists() and json.loads(path.read_text())["searched"] > 0.2
        ):
            time.sleep(0.01)
        process.kill()
    assert 0.2 < prove((3, 3), common, checkpoint=path, time_limit=0).done < 1
    resumed = prove((3, 3), common, checkpoint=path)
    assert resumed.complete
    assert listed(resumed) == listed(prove((3, 3), common, at_least=230)) != []


# ---- Checkpoints


@pytest.fixture
def saved(tmp_path):
    prove((2, 2), WORDS, at_least=5, checkpoint=tmp_path / "proof.json")
    return tmp_path / "proof.json"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"words": [*WORDS, "restates"]}, "another word list"),
        ({"shape": (1, 4)}, "another shape"),
        ({"shape": "xx./xx."}, "another shape"),
        ({"at_least": 6}, "a score of 5, not 6"),
        ({"rules": "big"}, "another set of rules"),
        ({"rules": Rules(diagonals=False)}, "another set of rules"),
        ({"rules": Rules(points=(2,))}, "another set of rules"),
        ({"letters": ["aerst"] * 4}, "another choice of letters"),
    ],
)
def test_a_checkpoint_is_for_one_question(saved, change, message):
    before = saved.read_bytes()
    with pytest.raises(InputError, match=f"proof.json is the checkpoint of a proof for {message}"):
        prove(**{"shape": (2, 2), "words": WORDS, "at_least": 5, "checkpoint": saved} | change)
    assert saved.read_bytes() == before


def test_the_same_question_in_other_words(saved):
    words, rules = [word.upper() for word in reversed(WORDS)], replace(Rules(), shared_times=1)
    assert prove("xx/xx", words, at_least=5, rules=rules, checkpoint=saved, time_limit=0).complete


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "not the checkpoint of a proof, or is damaged"),
        (lambda _: b"tea\neat\n", "not the checkpoint of a proof"),
        (lambda _: b"[1, 2]", "not the checkpoint of a proof"),
        (lambda _: b"\xff\xfe\xfd", "not the checkpoint of a proof"),
        (lambda data: data.replace(b'"position": 16', b'"position": 15'), "was changed or damaged"),
        (
            lambda data: data.replace(b'"version": 1', b'"version": 2'),
            "version 2, and this wordsolver reads version 1",
        ),
    ],
)
def test_another_file_is_refused_and_kept(saved, spoil, message):
    saved.write_bytes(data := spoil(saved.read_bytes()))
    with pytest.raises(InputError, match=message):
        prove((2, 2), WORDS, at_least=5, checkpoint=saved)
    assert saved.read_bytes() == data


def test_an_empty_file_starts_a_proof(tmp_path):
    (tmp_path / "new").touch()
    assert prove((2, 2), WORDS, at_least=5, checkpoint=tmp_path / "new").complete
    assert json.loads((tmp_path / "new").read_text())["version"] == checkpoint.VERSION


def test_a_checkpoint_of_version_1(tmp_path, request):
    path = tmp_path / "proof.json"
    path.write_bytes((request.config.rootpath / "tests/fixtures/proof-version1.json").read_bytes())
    assert 0 < prove((2, 3), WORDS, checkpoint=path, time_limit=0).done < 1
    assert listed(prove((2, 3), WORDS, checkpoint=path)) == listed(prove((2, 3), WORDS, at_least=11))


# ---- The time left


def test_a_long_proof_says_so_once(monkeypatch, caplog):
    clock, shown = iter([0, 1, 20, 40]), []
    monkeypatch.setattr(estimate.time, "monotonic", lambda: next(clock))
    monkeypatch.setattr(feedback, "progress", lambda task, done, total: shown.append((task, done / total)))
    with caplog.at_level(logging.WARNING), feedback.collecting() as collected:
        guess = estimate.Estimate(0.5)
        for done, classes in (0.5, 0), (0.5001, 16), (0.5002, 1600):
            guess.report(done, classes, 7)
    assert shown == [
        ("Proving, 7 found", 0.5),
        ("Proving, 7 found, 14 to 56 hours left", 0.5001),
        ("Proving, 7 found, 25 to 31 hours left", 0.5002),
    ]
    assert caplog.messages == [
        "This proof needs about 14 to 56 hours more, to judge by its first 20 seconds."
    ]
    assert not collected
