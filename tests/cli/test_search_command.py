import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

TABLE = """\
Word            Start Row Start Col Direction
-------------------------------------------------------
SEAL                    1         4 vertical_down
CAT                     1         1 horizontal_right
COW                     1         1 vertical_down
"""
TEXT = f"""\
Loaded grid with 4 rows and 4 columns
Searching for 4 words...

Found 3 words:
{TABLE}
Not found: EMU
"""


def found(ran):
    return [(entry["word"], entry["row"], entry["col"]) for entry in json.loads(ran.out)["found"]]


def test_the_short_form_prints_the_answers_and_saves_the_table(spawn, folder):
    assert spawn("grid.txt words.txt") == (0, TEXT, "")
    assert (folder / "word_search_results.txt").read_text() == TABLE


def test_an_empty_list_gets_a_note(run, folder):
    (folder / "none.txt").write_text("\n")
    assert run("search grid.txt none.txt --count") == (
        0,
        "0\n",
        "The word list is empty, so no word can be found.\n",
    )


def test_search_saves_nothing(run, folder):
    assert run("search grid.txt words.txt") == run("search grid.txt --words words.txt") == (0, TEXT, "")
    assert not (folder / "word_search_results.txt").exists()


def test_the_short_form_takes_the_options_of_search(run, folder):
    assert run("grid.txt --count words.txt --save other.txt") == (0, "4\n", "")
    assert (folder / "other.txt").read_text() == TABLE
    assert not (folder / "word_search_results.txt").exists()


def test_json(run):
    result = json.loads(run("search grid.txt words.txt --format json").out)
    first = {"word": "SEAL", "row": 1, "col": 4, "end_row": 4, "end_col": 4, "direction": "vertical_down"}
    assert result.pop("found")[0] == first
    assert result.pop("sure") is True
    assert result == {"rows": 4, "cols": 4, "missing": ["EMU"], "leftover": "XYZQTAC", "hints": []}
    assert "hints" not in run("search grid.txt - --format json", stdin=b"CAT\n").out


def test_csv(run):
    assert run("search grid.txt words.txt --format csv").out.splitlines() == [
        "word,row,col,end_row,end_col,direction",
        "SEAL,1,4,4,4,vertical_down",
        "CAT,1,1,1,3,horizontal_right",
        "COW,1,1,3,1,vertical_down",
    ]


def test_all_lists_every_occurrence_by_place(run):
    everything = [("CAT", 1, 1), ("COW", 1, 1), ("SEAL", 1, 4), ("CAT", 4, 3)]
    assert found(run("search grid.txt words.txt --all --format json")) == everything
    out = run("search grid.txt words.txt --all --leftover").out
    assert "Found 4 occurrences:\n" in out
    assert out.endswith("\nNot found: EMU\n\nLeftover: XYZQTAC\n")


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_count_prints_the_number_alone_and_saves_the_answers(run, folder, format):
    assert run(f"search grid.txt words.txt --count --format {format} --save out.json") == (0, "4\n", "")
    assert json.loads((folder / "out.json").read_text())["missing"] == ["EMU"]


@pytest.mark.parametrize(
    ("options", "words", "expected"),
    [
        ("--directions W", "CAT", [("CAT", 4, 3)]),
        ("--directions N,vertical_down", "CAT\nCOW", [("COW", 1, 1)]),
        ("", "TSC", []),
        ("--wrap", "TSC", [("TSC", 1, 3)]),
        ("--min-length 4", "CAT\nSEAL", [("SEAL", 1, 4)]),
        ("--case-sensitive", "cat\nCOW", [("COW", 1, 1)]),
        ("--ignore-accents", "séal", [("séal", 1, 4)]),
        ("--exclude words.txt", "cat\nCATS", [("CATS", 1, 1)]),
        ("--common", "OXY\nCOW", [("COW", 1, 1)]),
        ("--threads 3", "COW", [("COW", 1, 1)]),
    ],
)
def test_options(run, options, words, expected):
    assert found(run(f"search grid.txt - --format json {options}", stdin=words.encode())) == expected


def test_a_named_encoding(run, folder):
    (folder / "grid.txt").write_text("К О Т\nА Б В\n", encoding="koi8-r")
    ran = run("search grid.txt - --encoding koi8-r --format json", stdin="кот\n".encode("koi8-r"))
    assert found(ran) == [("кот", 1, 1)]


def test_a_puzzle_may_hold_its_own_words(run, folder):
    puzzle = (folder / "grid.txt").read_bytes() + b"\n" + (folder / "words.txt").read_bytes()
    assert run("search -", stdin=puzzle) == (0, TEXT, "")


def test_without_words_it_says_so_and_uses_the_dictionary(run):
    ran = run("search grid.txt --format json")
    assert "bundled English dictionary with a minimum length of 4" in ran.err
    assert {("cats", 1, 1), ("seal", 1, 4)} <= set(found(ran))
    assert min(len(word) for word, _, _ in found(ran)) == 4
    assert json.loads(ran.out)["missing"] == []
    assert ("cow", 1, 1) in found(run("search grid.txt --format json --min-length 3"))


def test_hints_go_to_standard_error_after_the_table(spawn):
    ran = spawn("search grid.txt -", stdin="SEEL\n")
    assert (ran.status, ran.err.split(" from")[0]) == (0, "SEEL: the grid has SEAL")
    assert spawn("search grid.txt -", stdin="SEEL\n", stderr=subprocess.STDOUT).out == ran.out + ran.err


def test_a_dictionarys_missing_words_are_counted(run):
    words = "\n".join(f"word{number:b}".replace("0", "a").replace("1", "b") for number in range(10_001))
    last = run("search grid.txt -", stdin=words.encode()).out.splitlines()[-1]
    assert last.endswith(" and 9991 more; use --format json to list them")


def test_the_example_script_gives_the_commands_answers(run):
    files = [str(EXAMPLES / "letter_grid.txt"), str(EXAMPLES / "words_to_search.txt")]
    script = subprocess.run(
        [sys.executable, EXAMPLES / "word_search.py", *files], capture_output=True, text=True
    )
    assert (script.returncode, script.stderr) == (0, "")
    assert script.stdout.splitlines() == run("search", *files).out.splitlines()[6:]
    assert len(script.stdout.splitlines()) == 40
    assert run("audit", *files).status == 0


def test_a_forbidden_list_may_be_compiled_with_other_options(run, folder):
    (folder / "rude.txt").write_text("oxy\n")
    assert run("compile rude.txt --case-sensitive -o -").status == 2
    assert run("compile rude.txt --case-sensitive -o rude.lex").status == 0
    assert "oxy is forbidden" in run("audit grid.txt words.txt --forbid rude.lex").out
