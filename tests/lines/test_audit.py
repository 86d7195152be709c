import csv
import importlib
import json

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles

from wordsolver import InputError, Lexicon, LimitError, audit
from wordsolver.cli import main
from wordsolver.data.bundled import bundled
from wordsolver.lines.audit import forbidden_words
from wordsolver.model.lexicon import folding_of


def faults(*arguments, **options):
    return [(fault.word, fault.kind, fault.cell) for fault in audit(*arguments, **options).faults]


@given(
    puzzles(most_side=5, longest=5),
    st.sets(st.sampled_from(list(oracle.DIRECTIONS)), min_size=1),
    st.booleans(),
)
def test_faults_agree_with_the_oracle(puzzle, directions, wrap):
    grid, words, forbid = puzzle[0], [*puzzle[1][:40:2], "a"], puzzle[1][1:40:2]
    found = oracle.occurrences(grid, words, directions, wrap)
    answers = [set(cells) for _, _, cells in oracle.answers(found, words)]
    expected = []
    for word in oracle.listed(words).values():
        own = [set(cells) for spelling, _, cells in found if spelling == word]
        alone = [cells for cells in own if not any(cells < set(other) for _, _, other in found)]
        if len(alone) != 1:
            expected.append((word, "repeated" if alone else "enclosed" if own else "missing"))
        if sum(oracle.fold(other) == oracle.fold(word) for other in words) > 1:
            expected.append((word, "duplicate"))
    for word, _, cells in oracle.occurrences(grid, forbid, wrap=wrap):
        if not any(set(cells) <= answer for answer in answers):
            expected.append((word, "forbidden"))

    report = audit(grid, words, forbid=forbid, directions=directions, wrap=wrap)
    assert sorted((fault.word, fault.kind) for fault in report.faults) == sorted(expected)
    assert report.ok == (not expected)
    for fault in report.faults:
        if fault.kind == "forbidden":
            filler = set(fault.matches[0].cells).difference(*answers)
            assert fault.cell in (filler or {None})


def test_a_sound_puzzle_has_only_information():
    report = audit(["LEVEL", "OXYZW", "GTACQ"], ["level", "log", "cat"], directions="E,W,S,N")
    assert report.ok
    assert report.palindromes == ("level",)
    assert [count for _, count in report.directions] == [1, 1, 1, 0]
    assert report.leftover == "XYZWQ"


def test_a_missing_word_comes_with_its_hints():
    (fault,) = audit(["BADGER"], ["BADGAR"]).faults
    assert (fault.kind, [hint.spelling for hint in fault.hints]) == ("missing", ["BADGER"])


def test_a_repeated_word_lists_its_places():
    (fault,) = audit(["CATX", "XTAC"], ["cat"]).faults
    assert (fault.kind, fault.cell) == ("repeated", (1, 3))
    assert [match.start for match in fault.matches] == [(0, 0), (1, 3)]


def test_a_word_inside_another_needs_one_place_of_its_own():
    words = ["rain", "rainbow"]
    assert faults(["RAINBOW", "XXRAINX"], words) == []
    assert faults(["RAINBOW", "XXRAINX", "RAINBOW"], words) == [("rainbow", "repeated", (2, 0))]
    (fault,) = audit(["RAINBOW"], words).faults
    assert fault.message == "rain occurs only inside rainbow, from row 1, column 1 (horizontal_right)"


def test_a_forbidden_word_inside_one_answer_is_no_fault():
    report = audit(["CLASS"], ["class"], forbid=["lass", "sal"])
    assert report.ok
    assert [match.word for match in report.forbidden_in_answers] == ["lass", "sal"]


def test_a_forbidden_word_of_answers_alone_has_no_cell_to_change():
    (fault,) = audit(["MAP", "URN", "DOG"], ["map", "urn", "dog"], forbid="mud").faults
    assert fault.cell is None
    assert "no filler cell" in fault.message


def test_a_forbidden_word_counts_in_any_direction():
    assert faults(["DUMAP"], ["map"], forbid=["mud"], directions="E") == [("mud", "forbidden", (0, 1))]


def test_the_cell_where_forbidden_words_cross_is_suggested():
    found = faults(["XBX", "MUD", "XGX", "CAT"], ["cat"], forbid=["mud", "bug"])
    assert [cell for _, _, cell in found] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("forbid", [["bête"], Lexicon(["bête"])])
def test_the_forbidden_words_take_the_puzzles_folding(forbid):
    grid = ["BETE", "CHAT"]
    assert audit(grid, ["chat"], forbid=forbid).ok
    assert not audit(grid, Lexicon(["chat"], ignore_accents=True), forbid=forbid).ok


def test_a_dictionary_can_be_forbidden_from_a_length_up():
    found = faults(["OTTER", "QUILT"], ["otter"], forbid=Lexicon.english(), min_length=5)
    assert found == [("quilt", "forbidden", (1, 0))]


def test_a_minimum_length_hides_no_listed_word():
    found = faults(["OTTER", "OXXXO"], ["otter", "emu", "ox"], min_length=5)
    assert [(word, kind) for word, kind, _ in found] == [("emu", "missing"), ("ox", "repeated")]


@pytest.mark.parametrize("make", [list, Lexicon])
def test_a_word_that_is_listed_twice(make):
    (fault,) = audit(["REDFOX", "OTTERS"], make(["Red fox", "otter", "RED-FOX"])).faults
    assert (fault.kind, fault.message) == ("duplicate", "Red fox is listed twice; keep one")


@pytest.mark.parametrize("case_sensitive", [False, True])
def test_the_rude_words_come_bundled(case_sensitive):
    words = Lexicon(["OTTER"], case_sensitive=case_sensitive)
    found = faults(
        ["OTTER", "XTIHS", "MUDXX"],
        words,
        forbid=forbidden_words(folding_of(words), [["MUD"], bundled("rude")]),
    )
    assert [word.lower() for word, _, _ in found] == ["shit", "mud"]


@pytest.mark.parametrize("words", [None, []])
def test_a_puzzle_needs_its_words(words):
    with pytest.raises(InputError, match="word list"):
        audit(["CAT"], words)


def test_too_many_occurrences_are_refused(monkeypatch):
    monkeypatch.setattr(importlib.import_module("wordsolver.lines.audit"), "_MAX_OCCURRENCES", 3)
    with pytest.raises(LimitError, match="forbidden words"):
        audit(["CATXXXX"], ["cat"], forbid=["x"])


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"grid": "O T T E R\nX D U M X\n", "words": "otter\n", "typo": "=tter\n", "forbid": "mud\n"}
    for name, text in files.items():
        (tmp_path / f"{name}.txt").write_text(text)
    return lambda line: (main(["audit", *line.split()]), *capsys.readouterr())


def test_the_command_passes_a_sound_puzzle(command):
    status, out, _ = command("grid.txt words.txt")
    assert status == 0
    assert out.startswith("No faults.\n")
    assert out.endswith("Palindromes: none\nLeftover: XDUMX\n")


def test_the_command_fails_on_a_fault_and_saves_json(command, tmp_path):
    status, out, _ = command("grid.txt words.txt --forbid forbid.txt --save report.json")
    assert status == 1
    assert "change the filler at row 2, column 4" in out
    report = json.loads((tmp_path / "report.json").read_text())
    (fault,) = report["faults"]
    assert (report["ok"], report["directions"]["horizontal_right"]) == (False, 1)
    assert (fault["kind"], fault["change"], fault["matches"][0]["end_col"]) == ("forbidden", [2, 4], 2)


def test_csv_has_a_line_a_fault_and_no_formula(command):
    _, out, _ = command("grid.txt typo.txt --forbid forbid.txt --format csv")
    missing, forbidden, unsure = csv.DictReader(out.splitlines())
    assert unsure["kind"] == "unsure"  # whether `=tter` is a word
    assert (missing["word"], missing["row"]) == ("'=tter", "")
    assert "OTTER" in missing["message"]
    assert (forbidden["row"], forbidden["change_col"]) == ("2", "4")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("grid.txt", "no word list"),
        ("grid.txt words.txt --forbid absent.txt", "absent.txt"),
        ("- words.txt --forbid -", "only once"),
    ],
)
def test_bad_input_is_no_fault(command, line, says):
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert says in err
