import codecs
import json
import pickle

import pytest
from PIL import Image

import wordsolver as ws
from wordsolver import Grid, InputError, Lexicon, Note, Puzzle, save
from wordsolver.model.placement import Placement
from wordsolver.model.provenance import remembering

GRID = Grid(["CATS", "OXYE", "WZQA", "TACL"])
WORDS = ["SEAL", "COW", "CATZ"]
UNSURE = Puzzle(GRID, tuple(WORDS), "Farm", (Note("unsure", 2, "a row may be missing"),))

WITH_A_GRID = {
    "grid": lambda: GRID,
    "puzzle": lambda: Puzzle(["cat", "dog"], ["cat"]),
    "matches": lambda: ws.find_words(GRID, WORDS),
    "snakes": lambda: ws.find_snakes(GRID, WORDS),
    "guesses": lambda: ws.guess_words(GRID, count=1),
    "mending": lambda: ws.mend(GRID, WORDS),
    "solution": lambda: ws.solve_boggle(GRID, WORDS),
    "strands": lambda: ws.solve_strands("cats/dogs", ["cats", "dogs"]),
    "mixed book": lambda: (Puzzle(GRID, WORDS), ws.find_words(GRID, WORDS), ws.solve_boggle(GRID)),
}
WITHOUT = {
    "audit": lambda: ws.audit(GRID, WORDS),
    "verdict": lambda: ws.judge(GRID, "cat"),
    "round": lambda: ws.score_round(GRID, {1: ["cat", "emu"]}),
    "survey": lambda: ws.survey([GRID], WORDS),
    "proof": lambda: ws.prove((1, 3), ["cat"]),
    "lexicon": lambda: Lexicon(WORDS),
    "answers": lambda: ws.find_words(GRID, WORDS).answers(),
    "scores": lambda: ws.score_boards([GRID] * 3),
    "rolls": lambda: list(ws.roll_many(2)),
    "hints": lambda: ws.explain(ws.find_words(GRID, WORDS)),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("kind", WITH_A_GRID | WITHOUT)
def test_every_result_is_saved_and_so_is_its_pickle(folder, kind):
    result = (WITH_A_GRID | WITHOUT)[kind]()
    for each in result, pickle.loads(pickle.dumps(result)):
        for name in ["a.txt", "a.csv", "a.json", *["a.html", "a.SVG"] * (kind in WITH_A_GRID)]:
            save(each, folder / name)
            assert (folder / name).stat().st_size > 4
        assert json.loads((folder / "a.json").read_text("utf-8"))


@pytest.mark.parametrize("kind", WITHOUT)
def test_what_has_no_grid_is_not_drawn_and_costs_no_file(folder, kind):
    (folder / "a.pdf").write_text("kept")
    with pytest.raises(InputError, match="no grid to draw"):
        save(WITHOUT[kind](), "a.pdf")
    assert [each.read_text() for each in folder.iterdir()] == ["kept"]


def test_a_book_of_puzzles_reads_back_from_a_pdf():
    rows = ["OTTERXKD", "NEWTQZAL", "REDFOXMB", "HERONCUP", "SVIGYJWE", "BADGERTH"]
    book = [Puzzle(Grid(rows), ("OTTER", "NEWT")), Puzzle(Grid(rows[::-1]), ("HERON", "BADGER"))]
    save(iter(book), "book.pdf", paper="Letter", title=["Pond", "Wood"])
    read = ws.read_puzzles("book.pdf")
    assert [(each.grid, set(each.words), each.title) for each in read] == [
        (each.grid, set(each.words), title) for each, title in zip(book, ["Pond", "Wood"], strict=True)
    ]


@pytest.mark.parametrize("call", [ws.find_words, ws.find_snakes, ws.solve_boggle, ws.mend])
def test_a_result_says_that_its_grid_may_have_been_misread(folder, call):
    result = call(remembering(UNSURE).grid, [*WORDS, "CAT"])
    for name in "a.txt", "a.svg":
        save(result, name)
        assert "Not sure of this reading" in (folder / name).read_text("utf-8")
    assert "Farm" in (folder / "a.svg").read_text("utf-8")
    save(result, "a.json", puzzle=UNSURE._replace(notes=()))
    assert json.loads((folder / "a.json").read_text())["sure"] is True


def test_a_saved_audit_does_not_pass_what_may_have_been_misread(folder):
    save(ws.audit(remembering(UNSURE).grid, ["SEAL"]), "a.json")
    assert {"ok": False, "sure": False}.items() <= json.loads((folder / "a.json").read_text()).items()


def test_answers_are_drawn_on_the_photo_that_was_read():
    centres = [[(50 + 60 * col, 50 + 60 * row) for col in range(4)] for row in range(4)]
    grid = remembering(Puzzle(GRID), Placement(lambda: Image.new("RGB", (333, 301), "tan"), centres)).grid
    save(ws.find_words(grid, WORDS), "on.png")
    save(ws.find_words(Grid(grid), WORDS), "plain.png")
    for name, has_photo in ("on.png", True), ("plain.png", False):
        with Image.open(name) as picture:
            assert (
                (210, 180, 140) in dict(map(reversed, picture.convert("RGB").getcolors(1 << 20)))
            ) == has_photo


@pytest.mark.parametrize("name", ["grid.txt", "words.txt"])
def test_no_input_is_overwritten(folder, name):
    (folder / "grid.txt").write_text(str(GRID))
    (folder / "words.txt").write_text("SEAL\nCOW\n")
    before = (folder / name).read_text()
    for result in (
        ws.find_words(Grid.from_file("grid.txt"), Lexicon.from_file("words.txt")),
        ws.solve_boggle(*ws.read_puzzle("grid.txt", "words.txt")),
        ws.solve_boggle(Grid.from_file("grid.txt"), Lexicon.from_file("words.txt").where(min_length=4)),
        ws.audit(Grid.from_file("grid.txt"), Lexicon.from_file("words.txt")),
        ws.mend(*ws.read_puzzle("grid.txt", "words.txt")),
        ws.read_puzzles("grid.txt", "words.txt"),
    ):
        with pytest.raises(InputError, match="is an input"):
            save(result, folder / name)
    assert (folder / name).read_text() == before


def test_a_list_reads_back_with_its_definitions(folder):
    (folder / "own.txt").write_text(
        "thé\ta hot drink\nemu\ta large bird\nowl\ta bird of the night\n", "utf-8"
    )
    for name in "a.txt", "a.csv", "a.lex":
        save(Lexicon.from_file("own.txt") - ["owl"], name)
        again = Lexicon.from_file(name)
        assert (list(again), again.definition("thé")) == (["thé", "emu"], "a hot drink")
    assert (folder / "a.csv").read_bytes().startswith(codecs.BOM_UTF8)


@pytest.mark.parametrize(
    ("result", "path", "page", "error", "says"),
    [
        (GRID, "a.doc", {}, InputError, "must end in one of"),
        (GRID, "a.pdf", {"paper": "a9"}, InputError, "unknown paper"),
        (GRID, "a.pdf", {"per_page": 0}, InputError, "at least 1"),
        ([GRID], "a.pdf", {"title": ["a", "b"]}, InputError, "one for each"),
        ([], "a.txt", {}, InputError, "nothing to save"),
        ({"cat": 1}, "a.txt", {}, TypeError, "type dict cannot be saved"),
        ("a.txt", GRID, {}, TypeError, "a result and then a path"),
    ],
)
def test_a_mistake_is_named(folder, result, path, page, error, says):
    with pytest.raises(error, match=says):
        save(result, path, **page)
    assert not list(folder.iterdir())
