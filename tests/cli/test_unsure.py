"""What the command says and saves of a puzzle that may have been misread, and of answers that are guesses."""

import io
import json
import sys

import pypdfium2
import pytest
from lxml import etree, html
from PIL import Image

from tools.letters.pages import draw_page, hide
from wordsolver import read_puzzles, solve_strands
from wordsolver.app.tasks import perform
from wordsolver.errors import Remedy
from wordsolver.feedback import Note
from wordsolver.model.provenance import remembering
from wordsolver.model.puzzle import Doubt
from wordsolver.reading import puzzles
from wordsolver.rendering import overlay
from wordsolver.rendering.cautions import GUESSED, UNSURE

PUZZLE = "C A T S\nD O G S\n\nWords:\ncats\ndogs\n"
BOOK = f"Title: One\n\n{PUZZLE}\nTitle: Two\n\nN E W T\nV O L E\n\nWords:\nnewt\nvole\n"
STRANDS = "lemonc/byrreh/ananaf/obtiur/wlgrap/noleme/aprico/hcaept"
CUT_OFF = Note("unsure", 2, "a row may be cut off below line 2", remedies=(Remedy("layout", "rows"),))
DOUBT, DOUBTED = Doubt(1, 1, "O", ("Q",)), "row 2, column 2 was read as O, but may be Q"

SEARCHES = ["search", *(f"search --{flag}" for flag in ("all", "guess", "snake", "leftover"))]
COMMANDS = [*SEARCHES, "read", "audit", "audit --fix mended.txt", "boggle", "strands"]


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "one.txt").write_text(PUZZLE)
    (folder / "book.txt").write_text(BOOK)


@pytest.fixture
def misread(monkeypatch):
    """Makes the reader give these notes on every puzzle, and these doubts on the last."""
    load = puzzles.load_puzzles

    def misread(*notes, doubts=(), lost=0):
        def load_unsurely(*args, **options):
            book = load(*args, **options)
            read = [each.puzzle._replace(notes=notes, doubts=doubts * (each is book[-1])) for each in book]
            return [
                each._replace(puzzle=remembering(puzzle, each.placement, (), each.number, lost), lost=lost)
                for each, puzzle in zip(book, read, strict=True)
            ]

        monkeypatch.setattr(puzzles, "load_puzzles", load_unsurely)

    return misread


def sures(text):
    found = json.loads(text)
    return [each["sure"] for each in (found if isinstance(found, list) else found.get("puzzles", [found]))]


def text_of(path):
    content = path.read_bytes()
    text = {
        ".pdf": lambda: pypdfium2.PdfDocument(content)[0].get_textpage().get_text_bounded(),
        ".svg": lambda: " ".join(etree.fromstring(content).itertext()),
        ".html": lambda: html.fromstring(content).find(".//main").text_content(),
        ".txt": content.decode,
    }[path.suffix]()
    return " ".join(text.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_each_puzzle_in_json_says_whether_it_is_sure(command, run, misread, folder):
    assert sures(run(f"{command} one.txt --format json").out) == [True]
    misread(doubts=(DOUBT,))
    assert sures(run(f"{command} one.txt --format json").out) == [False]
    assert sures(run(f"{command} book.txt --format json --save saved.json").out) == [True, False]
    assert sures((folder / "saved.json").read_text()) == [True, False]


def test_counts_and_verdicts_say_so_too(run, misread):
    misread(doubts=(DOUBT,))
    assert sures(run("search book.txt --count --format json").out) == [True, False]
    assert run("search one.txt --count --format json")[:2] == (0, "2\n")
    assert sures(run("check one.txt cat dog --format json").out) == [False, False]


def test_a_typed_board_is_no_reading(run):
    assert "sure" not in json.loads(run("boggle te/as --strict --words list.txt --format json").out)


@pytest.mark.parametrize("command", COMMANDS)
def test_an_unsure_reading_says_so_once(command, run, misread):
    assert UNSURE not in "".join(run(f"{command} book.txt")[1:])
    misread(CUT_OFF, Note("skipped", None, "a footer was skipped"), doubts=(DOUBT,))
    ran = run(f"{command} book.txt")
    assert ran.err.endswith(f"{UNSURE}\n  {CUT_OFF.message}; use --layout rows\n  puzzle 2: {DOUBTED}\n")
    assert [(ran.out + ran.err).count(text) for text in (UNSURE, "cut off", "footer")] == [1, 1, 1]


def test_one_puzzle_of_a_book_keeps_the_notes_about_the_file(run, misread):
    misread(CUT_OFF)
    assert CUT_OFF.message in run("search book.txt --puzzle 2").err


def test_a_job_that_fails_still_says_where_to_look(run, misread):
    misread(doubts=(DOUBT,))
    ran = run("strands one.txt --word cats --word dqgs")
    assert (ran.status, DOUBTED in ran.err) == (2, True)


def test_what_read_writes_still_reads_back(run, misread, folder):
    misread(CUT_OFF, doubts=(DOUBT,))
    printed = run("read book.txt --save a.txt --save a.json --save a.csv").out
    expected = [puzzle[:3] for puzzle in read_puzzles(BOOK.encode())]
    for source in (printed.encode(), *folder.glob("a.*")):
        assert [puzzle[:3] for puzzle in read_puzzles(source)] == expected


@pytest.mark.parametrize("command", ["search", "boggle", "strands"])
@pytest.mark.parametrize("format", ["txt", "svg", "html", "pdf"])
def test_a_saved_key_says_so(command, format, run, misread, folder):
    run(f"{command} one.txt --save sure.{format}")
    assert UNSURE not in text_of(folder / f"sure.{format}")
    misread(Note("unsure", None, "<b>line&</b> 2 is \x1b odd."), doubts=(DOUBT,))
    run(f"{command} one.txt --save key.{format}")
    text = text_of(folder / f"key.{format}")
    assert (text.count(UNSURE), r"<b>line&</b> 2 is \x1b odd" in text, DOUBTED in text) == (1, True, True)


def test_a_key_names_only_the_first_few_places(run, misread, folder):
    misread(doubts=tuple(Doubt(row, col, "O", ()) for row in range(2) for col in range(4)))
    run("search one.txt --save key.svg")
    assert "column 4 was read as O, but may be something else; and 4 more." in text_of(folder / "key.svg")


def test_answers_on_a_photo_have_their_footnotes_below_it(run, misread, folder, monkeypatch):
    page = draw_page(hide(["BADGER", "HERON"], (7, 8), seed=1))
    page.save("page.png")
    written, painted = [], overlay._strip
    monkeypatch.setattr(overlay, "_strip", lambda notes: written.append(notes) or painted(notes))

    def saved(words):
        assert run(f"search page.png {words} --save key.png").status == 0
        texts = [mark.content for notes in written for *_, mark in notes.flattened()]
        written.clear()
        return Image.open(io.BytesIO((folder / "key.png").read_bytes())), " ".join(texts)

    misread()
    plain, text = saved("BADGER HERON")
    assert (plain.size, text) == (page.size, "")
    assert saved("")[1] == GUESSED
    misread(doubts=(DOUBT,))
    noted, text = saved("BADGER HERON WALRUS ZEBRA")
    assert text == f"Not found: WALRUS, ZEBRA {UNSURE} {DOUBTED}."
    assert noted.crop((0, 0, *page.size)).tobytes() == plain.tobytes()
    assert noted.crop((0, page.height, *noted.size)).convert("L").getextrema()[0] < 128


@pytest.mark.parametrize("command", [*COMMANDS, "check"])
def test_strict_refuses_an_unsure_reading_and_saves_nothing(command, run, misread, folder):
    line = f"{command} one.txt {'cat' * (command == 'check')} --strict --save saved.txt"
    misread(CUT_OFF, doubts=(DOUBT,))
    before, ran = set(folder.iterdir()), run(line)
    said = f"wordsolver: error: not sure of this reading: {CUT_OFF.message}; {DOUBTED}; use --layout rows\n"
    assert (ran, set(folder.iterdir())) == ((2, "", said), before)
    misread()
    assert run(line).status == 0


def test_strict_looks_only_at_the_puzzle_that_is_chosen(run, misread):
    misread(doubts=(DOUBT,))
    assert [run(f"search book.txt --strict {more}").status for more in ("--puzzle 1", "--puzzle 2", "")] == [
        0,
        2,
        2,
    ]


@pytest.mark.parametrize("command", ["audit", "audit --fix mended.json"])
def test_an_audit_does_not_pass_what_it_may_have_misread(command, run, misread):
    assert run(f"{command} book.txt").out.endswith("Free of faults: 2 of 2 puzzles.\n")
    misread(doubts=(DOUBT,))
    ran = run(f"{command} one.txt")
    assert (ran.status, "no faults" in ran.out.lower()) == (1, False)
    assert "Found no fault in what was read, but the puzzle may have been misread.\n" in ran.out
    assert "1 fault" in run(f"{command} one.txt cats emu").out
    assert json.loads(run(f"{command} one.txt --format json").out)["ok"] is False
    assert run(f"{command} one.txt --format csv").out.splitlines()[1].startswith("unsure,")
    assert run(f"{command} book.txt").out.splitlines()[-3:] == [
        "    1. One: no faults",
        "    2. Two: no fault found, but it may have been misread",
        "Of 2 puzzles, 1 may have been misread, and a fault was found in none.",
    ]


def test_a_mended_puzzle_is_as_unsure_as_its_reading(run, misread, folder):
    misread(CUT_OFF)
    run("audit one.txt --fix mended.json")
    assert sures((folder / "mended.json").read_text()) == [False]


@pytest.mark.parametrize("command", [*COMMANDS, "search --count", "check --puzzle 2"])
def test_the_rest_of_a_book_is_done_and_then_its_loss_is_an_error(command, run, misread, folder):
    misread(Note("unsure", None, "page 2 has a damaged grid"), lost=1)
    ran = run(f"{command} book.txt {'newt' * command.startswith('check')} --save saved.json")
    assert (ran.status, bool(ran.out), set(sures((folder / "saved.json").read_text()))) == (2, True, {False})
    assert ran.err.splitlines()[-2:] == [
        "  page 2 has a damaged grid",
        "wordsolver: error: one puzzle of book.txt could not be read, so the results are incomplete",
    ]


def test_the_app_shows_the_rest_of_such_a_book(misread):
    misread(CUT_OFF, lost=1)
    read = json.loads(perform("read", BOOK.encode(), {}).content)
    assert [(each["sure"], each["notes"]) for each in read["puzzles"]] == [(False, [CUT_OFF.message])] * 2


def test_the_apps_key_names_the_cells_that_were_not_checked():
    sheet = {"grid": [list("CATS"), list("DOGS")], "words": ["cats"], "doubts": [DOUBT._asdict()]}
    reply = perform("key", json.dumps({"format": "txt", "puzzles": [sheet]}).encode(), {})
    assert reply.content.decode().endswith(f"\n{UNSURE}\n  {DOUBTED}\n")


@pytest.mark.parametrize("line", ["search one.txt --guess", f"strands {STRANDS}"])
def test_a_guess_says_that_it_is_one(line, run, folder, monkeypatch):
    formats = ["txt", "svg", "html", "pdf"]
    assert run(line, *(f"--save=key.{format}" for format in formats)).out.endswith(f"\n{GUESSED}\n")
    assert [text_of(folder / f"key.{format}").count(GUESSED) for format in formats] == [1] * 4
    assert json.loads(run(f"{line} --format json").out)["guessed"] is True
    assert GUESSED in run(f"{line} --format csv").err
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run(line).out.count(GUESSED) == 1


@pytest.mark.parametrize("line", ["search one.txt", "search grid.txt", "strands one.txt"])
def test_an_exact_answer_does_not(line, run):
    assert GUESSED not in run(line).out
    assert "guessed" not in json.loads(run(f"{line} --format json").out)


def test_strands_knows_in_python_whether_it_guessed():
    assert (solve_strands("cats/dogs").guessed, solve_strands("cats/dogs", ["cats", "dogs"]).guessed) == (
        True,
        False,
    )
