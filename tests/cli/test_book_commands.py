"""Files of several puzzles, `read`, and what may be typed in place of a file."""

import csv
import json

import pytest

from wordsolver import Grid, read_puzzles

PUZZLES = [
    {"title": "Farm", "grid": ["CATSM", "OXYEK", "WZQAP", "TBCLN"], "words": ["CAT", "COW", "SEAL"]},
    {"title": "Trees", "grid": ["ELMJD", "QOAKZ", "FIRVB", "HYEWG"], "words": ["ELM", "OAK", "FIR", "ASH"]},
]


@pytest.fixture(autouse=True)
def book(folder):
    (folder / "book.json").write_text(json.dumps(PUZZLES))
    for number, puzzle in enumerate(PUZZLES, 1):
        (folder / f"{number}.json").write_text(json.dumps(puzzle))


@pytest.mark.parametrize("command", ["search", "audit", "boggle"])
def test_a_book_is_its_puzzles_one_after_another(run, command):
    def alone(format):
        return [run(f"{command} {number}.json --format {format}").out for number in (1, 2)]

    titled = [{"title": p["title"], **json.loads(out)} for p, out in zip(PUZZLES, alone("json"), strict=True)]
    assert json.loads(run(f"{command} book.json --format json").out) == {"puzzles": titled}
    rows = [
        {"puzzle": str(number), **row}
        for number, out in enumerate(alone("csv"), 1)
        for row in csv.DictReader(out.splitlines())
    ]
    assert list(csv.DictReader(run(f"{command} book.json --format csv").out.splitlines())) == rows != []
    first, second = alone("text")
    expected = f"== Puzzle 1: Farm ==\n{first}\n== Puzzle 2: Trees ==\n{second}"
    assert run(f"{command} book.json").out.startswith(expected)


@pytest.mark.parametrize("command", ["search", "audit", "boggle", "read"])
def test_one_puzzle_of_a_book_has_the_output_of_one(run, command):
    assert run(f"{command} book.json --puzzle 2")[:2] == run(f"{command} 2.json")[:2]
    status, _, err = run(f"{command} book.json --puzzle 3")
    assert (status, err) == (2, "wordsolver: error: book.json has 2 puzzles, so there is no puzzle 3\n")


def test_a_books_counts_and_status(run):
    assert run("search book.json --count") == (0, "3\n3\n", "")
    assert run("search book.json --count --format csv").out == "puzzle,count\n1,3\n2,3\n"
    assert json.loads(run("search book.json --count --format json").out)["puzzles"][1] == {
        "title": "Trees",
        "count": 3,
        "sure": True,
    }
    assert [run(f"audit {name}.json").status for name in ("1", "2", "book")] == [0, 1, 1]
    assert "use --puzzle to choose one" in run("check book.json cat").err


@pytest.mark.parametrize("extension", ["txt", "json", "csv", "pdf", "html"])
def test_what_read_saves_reads_back(run, folder, extension):
    assert run(f"read book.json --save clean.{extension}").status == 0
    read = [(p.title, p.grid, sorted(p.words)) for p in read_puzzles(folder / f"clean.{extension}")]
    assert read == [(p["title"], Grid(p["grid"]), sorted(p["words"])) for p in PUZZLES]


def test_read_gives_bonuses_apart_from_the_letters(run, folder):
    (folder / "board.txt").write_text("T E:DL A\nTH:9 S:TW R\nU|M O N\n")
    out = run("read board.txt --game wordament --format json").out
    (puzzle,) = json.loads(out)["puzzles"]
    assert puzzle["grid"] == [["T", "E", "A"], ["TH", "S", "R"], ["U|M", "O", "N"]]
    assert [list(bonus.values()) for bonus in puzzle["bonuses"]] == [[1, 2, "DL"], [2, 1, 9], [2, 2, "TW"]]
    assert (
        run("read - --game wordament", stdin=out.encode()).out == run("read board.txt --game wordament").out
    )


def test_typed_words_are_a_list(run):
    assert run("search grid.txt SEAL CAT COW EMU") == run("search grid.txt words.txt")
    assert "use --word COW" in run("search grid.txt COW").err
    assert run("search grid.txt --word COW --count") == (0, "1\n", "")


@pytest.mark.parametrize("board", [["te", "as"], ["t e", "a s"], ["t", "e", "a", "s"], ["te-as"], ["te,as"]])
def test_typed_rows_are_a_board(run, board):
    assert run("boggle --words list.txt", *board) == run("boggle te/as --words list.txt")


def test_a_board_uses_its_own_list_unless_another_is_named(run):
    _, out, err = run("boggle 1.json --format json")
    assert sorted(entry["word"] for entry in json.loads(out)["words"]) == ["CAT", "COW", "SEAL"]
    assert "listed with the board" in err
    assert "listed with the board" not in run("boggle 1.json --words list.txt").err


@pytest.mark.parametrize("extension", ["txt", "json", "csv", "pdf", "html"])
def test_a_mended_book_audits_clean(run, folder, extension):
    spoiled = [
        {
            "title": "Twice",
            "grid": ["CATSM", "OXYEK", "WZQAP", "TACLN"],
            "words": ["CAT", "COW", "SEAL", "cow"],
        },
        {"title": "Rude", "grid": ["ELMJD", "QOAKZ", "FIRVB", "GSHIT"], "words": ["ELM", "OAK", "FIR"]},
    ]
    (folder / "spoiled.json").write_text(json.dumps(spoiled))
    status, out, err = run("audit spoiled.json --rude")
    assert status == 1
    assert out.endswith("2. Rude: 1 forbidden\nFree of faults: 0 of 2 puzzles.\n")
    assert "model-labelled" in err
    status, out, _ = run(f"audit spoiled.json --rude --fix mended.{extension} --format json")
    assert (status, [len(puzzle["changes"]) for puzzle in json.loads(out)["puzzles"]]) == (0, [1, 1])
    status, out, _ = run(f"audit mended.{extension} --rude")
    assert (status, out.splitlines()[-1]) == (0, "Free of faults: 2 of 2 puzzles.")


def test_a_puzzle_with_no_list_is_a_fault_of_its_book(run, folder):
    (folder / "book.json").write_text(json.dumps([PUZZLES[0], {"grid": PUZZLES[1]["grid"]}]))
    status, out, _ = run("audit book.json --fix mended.json")
    assert (status, out.splitlines()[-2]) == (1, "    2. Puzzle 2: 1 unlisted")
    assert len(read_puzzles(folder / "mended.json")) == 2


def test_a_book_is_never_mended_in_place(run):
    assert "is an input" in run("audit book.json --fix book.json").err
