"""The app as people use it, in each browser."""

import io
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from browsers import ENTER, RIGHT, TAB, wait_until
from conditions import without_sanitizers
from driving import SMALL_PHONE
from PIL import Image
from serving import GRID, PUZZLE, WORDS, misprinted_photo, needs_tesseract

import wordsolver as ws
from tools.letters.pages import draw_page, hide

pytestmark = without_sanitizers

BOOK = f"Farm\n\n{PUZZLE}\n\nPets\n\nD O G X\nR A T Y\nQ Z J K\nV W X Y\n\ndog\nrat\n"
BOARD = "pers/latg/sine/ters"
RECIPE = "Flatbread\n\n250 g flour\n1 tsp salt\n\nKnead it, and let it rest.\nRoll it thin, and fry it.\n"
GERMAN, HUNSPELL = Path("/usr/share/dict/ngerman"), Path("/usr/share/hunspell/en_US.dic")
JARGON = re.compile(r"--[a-z]|the command|horizontal_|vertical_|diagonal_|\w=")


def totals(board, words=None, **options):
    solution = ws.solve_boggle(board, words, **options)
    return f"{len(solution):,} words, {solution.score:,} points"


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "page.jpg"
    return path, *misprinted_photo(path)


# Nothing is lost, and nothing lingers


def test_undo_redo_back_and_the_questions_before_work_is_lost(app):
    leaving = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    app.solve(BOOK)
    app.says("3 words")
    assert not app.value(leaving)
    app.correct(1, 1, "b")
    app.says("1 word · 2 not found")
    assert app.value(leaving)
    app.click("#next")
    for typed in "d", "do", "dog":
        app.set("#word-list", typed)
    app.says("1 word")
    app.click("#undo")
    app.says("2 words")
    app.click("#undo")
    app.says("3 words")  # it turned back to the first puzzle
    app.click("#redo")
    app.says("1 word · 2 not found")

    app.value("history.back() ?? 0")
    app.wait_for("!$('#start').hidden")
    assert app.field("#text") == BOOK
    app.solve(BOARD)
    app.press("Keep it")
    app.click("#resume")
    assert app.grid[0] == "B"
    app.solve(BOARD)
    app.press("Replace it")
    app.says(totals(BOARD))
    app.click("#undo")
    app.says("1 word · 2 not found")


def test_editing_as_text_keeps_the_book_and_can_be_cancelled(app):
    app.solve(BOOK)
    app.click("#retype")
    app.set("#rows", "C A T\nO X")
    app.click("#use-rows")
    app.wait_for("$('#retyping output').value.includes('row 2 has 2 cells')")
    app.press("Cancel")
    assert "".join(app.grid) == "CATDOXYAWZQOJKLT"
    app.click("#retype")
    app.set("#rows", "C A T\nO X Y\nW Z Q")
    app.click("#use-rows")
    app.says("2 words · 1 not found")
    app.click("#next")
    app.says("2 words")
    assert app.text("#viewer h1") == "Pets"


def test_options_belong_to_one_puzzle_and_show_beside_its_answers(app):
    app.solve(BOOK)
    app.set("#wrap", True)
    app.set("#bends", True)
    app.wait_for("$('#chips').innerText.includes('Bends')")
    assert app.texts("#chips button") == ["Wraps ✕", "Bends ✕"]
    app.click("#next")
    app.says("2 words")
    assert app.texts("#chips button") == []
    app.click("#previous")
    app.press("Bends ✕")
    assert app.value("document.activeElement.id") == "outcome"
    app.settle()
    app.solve(BOARD)
    app.says(totals(BOARD))
    app.set("#wrap", True)
    app.says(totals(BOARD, rules=ws.Rules(wrap=True)))
    app.set("#game", "word-hunt")
    app.says(totals(BOARD, rules="word-hunt"))
    assert app.texts("#chips button") == ["Word Hunt", "English words"]


def test_a_slow_list_goes_to_the_puzzle_that_asked(app):
    app.solve(BOOK)
    app.says("3 words")
    app.hold("words")
    app.drop(words="1. COW\n")
    app.click("#next")
    app.release()
    app.says("2 words")
    assert app.field("#word-list") == "dog\nrat"
    app.click("#previous")
    app.says("1 word")
    assert app.field("#word-list") == "COW"


def test_what_is_asked_during_a_slow_reading_waits_its_turn(app):
    app.hold("read")
    app.drop(grid=PUZZLE.partition("\n\n")[0])
    app.drop(words="cat\ntoad\n")
    app.release()
    app.says("2 words")
    app.run("spy.patch.read = (reply) => ((reply.puzzles[0].grid[0][0] = 'B'), reply)")
    app.hold("read")
    app.set("#language", "de")
    app.set("#wrap", True)
    app.release()
    app.says("1 word · 1 not found")  # the new reading is used, and the list is kept

    app.hold("solve")
    app.run("spy.asked = []")
    for typed in "c", "co", "cow", "cow\nt":
        app.set("#word-list", typed)
    app.set("#word-list", "emu\nyak\ntoad")
    app.release()
    app.says("1 word · 2 not found")
    assert app.value("spy.asked") == ["solve", "solve"]


def test_a_layout_goes_with_the_file_that_it_was_chosen_for(app):
    app.solve("C A T D\nO X Y A\nW Z Q O\nJ K L T\n")
    app.says("")
    layout = {"option": "layout", "value": "words"}
    remarks = json.dumps([{"kind": "unsure", "text": "one entry", "isCaution": True, "remedies": [layout]}])
    app.run(f"spy.patch.words = (reply) => ({{ ...reply, words: ['cat toad'], remarks: {remarks} }})")
    app.drop(words="cat toad\n")
    app.says("0 words · 1 not found")
    app.run("spy.patch = {}")
    app.press("Split at every space")
    app.says("2 words")
    assert app.is_sure


def test_a_failure_changes_nothing_and_a_cut_connection_gets_retry(app):
    app.solve(RECIPE)
    assert "no grid" in app.text("#message")
    app.run("spy.cut = ['read', 'solve']")
    app.solve(BOARD)
    app.run("spy.cut = ['solve']")
    app.press("Retry")
    app.says("Not solved")
    app.run("spy.cut = []")
    app.press("Retry")
    app.says(totals(BOARD))
    for text, says in ("", "has no words"), ("zebra\nquokka", "holds no puzzle"), (RECIPE, "has no words"):
        app.drop(other=text)
        app.wait_for(f"$('#message').innerText.includes('{says}')")
    app.run("spy.cut = ['read', 'solve']")
    app.set("#game", "big")
    app.says("Not solved")
    app.run("spy.cut = []")
    app.press("Retry")  # of the reading, which retries the solving too
    app.says(totals(BOARD, rules="big"))
    app.hold("read")
    app.set("#game", "word-hunt")
    app.press("Cancel")
    app.release()
    app.says(totals(BOARD, rules="word-hunt"))
    assert app.field("#game") == "word-hunt"


def test_a_corrected_tile_keeps_its_bonus_and_a_bonus_can_be_set(app):
    app.solve("T E:DL R\nL A T\nS I N")
    app.says("")
    app.correct(1, 2, "o")
    app.click('[aria-label^="Row 2, column 2:"]')
    app.set("#bonus", "TW")
    app.says(totals("T O:DL R/L A:TW T/S I N", rules="ruzzle"))
    assert app.grid[:5] == ["T", "O DL", "R", "L", "A TW"]


@pytest.mark.parametrize("seed", [1])
def test_after_any_actions_the_answers_belong_to_what_is_shown(app, seed):
    chance = random.Random(seed)
    lists = ["", "cat\ncow", "dog, rat, toad, tax", "1. TAD\n2. COAT\n3. TDCA"]
    actions = [
        lambda: app.run(f"$('#{chance.choice(['undo', 'redo', 'next', 'previous'])}').click()"),
        lambda: app.run(f"$('#{chance.choice(['undo', 'next', 'previous'])}').click()"),
        lambda: (
            app.run(f"$$('#proof button')[{chance.randrange(16)}].click()")
            or app.set("#cell", chance.choice("aet"))
        ),
        lambda: app.set("#word-list", chance.choice(lists)),
        lambda: app.set("#game", chance.choice(["any", "search", "classic", "word-hunt"])),
        lambda: app.set("#wrap", chance.random() < 0.5),
        lambda: app.drop(words=chance.choice(lists[1:])),
    ]
    app.solve(BOOK)
    # Replies come late, and out of order.
    app.run("""let n = 0;
        const late = () => new Promise((go) => setTimeout(go, (n++ * 67) % 150));
        spy.held = { solve: late, read: late, words: late };""")
    for _ in range(14):
        for action in chance.choices(actions, k=chance.randint(1, 4)):
            action()
        app.settle()
        cells, wrap = app.grid, app.value("$('#wrap').checked")
        grid, words = (
            [cells[at : at + 4] for at in range(0, 16, 4)],
            re.findall("[A-Za-z]+", app.field("#word-list")),
        )
        chips, game = app.texts("#chips button"), app.field("#game")
        game = game if game != "any" else "classic" if "Boggle (a guess)" in chips else "search"
        if game != "search":
            expected = ws.solve_boggle(
                grid, words or None, rules=replace(ws.Rules.named(game), wrap=wrap)
            ).words
        elif words:
            expected = [each.word for each in ws.find_words(grid, words, wrap=wrap).answers()]
        else:
            expected = [each.word for each in ws.guess_words(grid, wrap=wrap)]
        assert sorted(app.value("$$('#words bdi').map((e) => e.textContent)")) == sorted(expected)
        assert app.value("$$('#grid td').map((e) => e.textContent.trim())") == cells
        assert ("Wraps ✕" in chips) == wrap


# It says how sure it is


def test_a_guess_says_so_and_has_its_remedy(app):
    app.solve(PUZZLE)
    app.says("3 words")
    assert app.is_sure
    for grid, says in (
        ("XQZJKVXQ\nZJKVXQZJ", "no word could be guessed"),
        ("ABCDEF\nGHIJKL\n" * 4, "often wrong"),
    ):
        app.solve(grid)
        app.wait_for(f"$('#cautions').innerText.includes('{says}')")
        assert not app.is_sure
        assert not JARGON.search(app.text("#work"))
    app.press("Add the words")
    assert app.value("document.activeElement.id") == "word-list"

    app.click("#new")
    app.set("#defaults [name=language]", "de")
    app.solve("perslatgsineters")
    app.says(totals(BOARD))
    assert app.texts("#cautions li > *") == [
        "These words are English, and not German.",
        "Choose a dictionary",
    ]
    assert app.texts("#chips button")[0] == "Boggle (a guess)"
    app.set("#word-list", "pers latg sine")
    app.says("3 words")
    assert (app.texts("#chips button"), app.is_sure) == (["German"], True)


def test_a_missing_word_has_its_remedy(app):
    app.solve("Z Z C A F E Z\nX Q B A R Q X\n\ncafé\nbar")
    app.says("1 word · 1 not found")
    assert not JARGON.search(app.text("#work"))
    app.press("Ignore accents")
    app.says("2 words")


def test_doubts_are_settled_one_after_another(app):
    doubts = [
        {"row": 0, "col": 0, "cell": "G", "others": ["C"]},
        {"row": 3, "col": 3, "cell": "T", "others": ["I"]},
    ]
    remarks = [
        {"kind": "unsure", "text": "a line was skipped", "isCaution": True, "remedies": []},
        {"kind": "skipped", "text": "row 1, column 2 is A, for CAT", "isCaution": False, "remedies": []},
    ]
    changes = json.dumps({"doubts": doubts, "remarks": remarks})
    app.run(f"spy.patch.read = (reply) => (Object.assign(reply.puzzles[0], {changes}), reply)")
    app.solve(PUZZLE.replace("C A T", "G A T"))
    app.says("1 word · 2 not found")
    assert app.texts("#cautions span") == ["2 cells may be misread.", "Not sure: a line was skipped"]
    assert "a line was skipped" in app.download("txt")[1].decode()
    app.click("#readings [value=C]")
    assert app.value("document.activeElement.value") == "T"
    app.type(ENTER)
    app.says("3 words")
    assert (app.is_sure, app.texts("#cautions span")) == (False, ["Not sure: a line was skipped"])
    app.press("It is right")
    assert (app.is_sure, app.texts("#notes li")) == (True, ["row 1, column 2 is A, for CAT"])
    app.click("#hide")
    assert "column 2" not in app.text("#check")


# Real word lists


@pytest.mark.skipif(not (GERMAN.exists() and HUNSPELL.exists()), reason="needs wngerman and hunspell-en-us")
def test_a_dictionary_is_chosen_once_and_serves_every_board(app):
    german = ws.Lexicon.from_file(GERMAN)
    app.upload("#dictionary-file", GERMAN)
    app.wait_for(f"$('.dictionary-name').textContent === 'ngerman, {len(german):,} words'")
    for board in BOARD, "haus/renb/etig/lsch":
        app.solve(board)
        app.says(totals(board, german))
    assert (app.field("#word-list"), app.value("spy.asked").count("dictionary")) == ("", 1)
    app.upload("#list-file", HUNSPELL, HUNSPELL.with_suffix(".aff"))
    app.says(totals(board, ws.Lexicon.from_file(HUNSPELL)))
    assert app.texts("#chips button")[1] == "en_US.dic"


def test_the_words_may_have_any_layout_and_a_second_file_is_the_list(app):
    app.drop(words="toad\ncow\n", grid=PUZZLE.partition("\n\n")[0])
    app.says("2 words")
    for typed, outcome in ("1. CAT\n2. COW\n3. EMU", "2 words · 1 not found"), ("cat cow toad", "3 words"):
        app.set("#word-list", typed)
        app.says(outcome)
    assert app.field("#word-list") == "cat cow toad"
    app.drop(long="\n".join(long := list(ws.Lexicon.english(common=True))[:6000]))
    app.wait_for("$('#chips').innerText.includes('long.txt')")
    app.set("#word-list", "---")  # no words, so the dictionary still serves
    app.says(f"{len(ws.solve_boggle(GRID, long))} word")
    app.drop(other=BOOK)
    app.press("Replace it")
    app.says("3 words")


# Hints, the keyboard, and downloads


def test_hints_outlive_a_change_of_page_or_language(app):
    app.click("#hints")
    app.solve(BOOK)
    app.says("3 words")
    app.click("#reveal")
    app.click("#next")
    app.says("2 words")
    assert (app.texts("#words small"), app.value("$$('#strokes path').length")) == ([], 0)
    app.click("#previous")
    app.set("#language", "de")
    app.wait_for("$('#chips').innerText.includes('German')")
    assert app.texts("#words small") == ["row 1, column 1, right"]


def test_the_keyboard_corrects_a_cell_and_a_typed_word_gets_a_verdict(app):
    app.solve(PUZZLE.replace("C A T", "C B T"))
    app.says("2 words · 1 not found")
    app.type(f"{TAB}{RIGHT}a")
    app.says("3 words")
    app.solve(BOARD)
    app.press("Replace it")
    app.says(totals(BOARD))
    for word, verdict in (
        ("plate", "on the board, for 2 points"),
        ("gnir", "not in the word list"),
        ("peg", "not on the board: every path ends at PE"),
    ):
        app.set("#filter", word)
        app.wait_for(f"$('#status').textContent.includes('{verdict}')")


def test_keys_are_named_apart_and_tell_of_missing_words(app):
    app.drop(book=BOOK)
    app.says("3 words")
    app.set("#word-list", "cat\nemu")
    name, content = app.download("pdf")
    assert name == "book-key.pdf"
    assert [(each.title, each.words[0]) for each in ws.read_puzzles(content)] == [
        ("Farm", "cat"),
        ("Pets", "dog"),
    ]
    for format in "txt", "csv":
        name, content = app.download(format, scope="one")
        assert (name, b"emu" in content) == (f"book-1-key.{format}", True)


def test_a_word_search_is_made_from_a_list(app):
    app.click("#maker summary")
    for name, value in {"list": "otter\nred fox\nbadger", "title": "In the woods", "size": "4"}.items():
        app.set(f"#making [name={name}]", value)
    app.click("#make")
    app.press("Make it 6x6")
    name, content = app.downloaded()
    (puzzle,) = ws.read_puzzles(content)
    assert (name, puzzle.words, puzzle.grid.shape) == (
        "In-the-woods.pdf",
        ("otter", "red fox", "badger"),
        (6, 6),
    )
    assert ws.audit(puzzle.grid, puzzle.words).ok


def test_users_text_stays_text(app):
    app.drop(**{"<b>": RECIPE})
    app.wait_for("$('#message').innerText.includes('<b>.txt')")
    app.click("#example")
    app.says("9 words")
    app.set("#cell", "<img src=x>")
    app.set("#word-list", "fox\n<img src=x>")
    app.says("")
    assert app.value("$$('#work img').length") == 0
    assert "<IMG SRC=X>" in app.grid


# Pictures, and a small phone


def fits(app, selector):
    box, (width, height) = app.box(selector), app.value("[innerWidth, innerHeight]")
    return (
        box["width"] > 100
        and min(box["left"], box["top"]) >= 0
        and box["right"] <= width
        and box["bottom"] <= height
    )


def test_a_small_phone_shows_the_whole_grid_and_leaves_the_list_room(visit):
    app, puzzle = visit(SMALL_PHONE), ws.make_search(WORDS, shape=(17, 17), seed=1)
    app.solve(2 * f"{puzzle.grid}\n\n{' '.join(WORDS)}\n\n\n")
    app.says("5 words")
    assert (
        len({app.box(f"#{each}")["top"] // 20 for each in ("new", "puzzle", "next", "undo", "download")}) == 1
    )
    assert app.value("document.documentElement.scrollWidth <= innerWidth")
    assert fits(app, "#grid") and fits(app, "#list") and app.box("#list")["height"] >= 120
    app.click("#tab-check")
    assert fits(app, "#proof")

    app.solve("asild/rtoew/nbqcu/eimha/sdrte")
    app.set("#game", "spellcast")
    app.set("#swaps", "1")
    app.says("The best 30 words")
    assert app.is_shown("#swaps")


@needs_tesseract
def test_a_photo_becomes_a_corrected_key_on_a_phone(visit, photo):
    path, rows, (row, col) = photo
    app = visit(SMALL_PHONE)
    app.upload("#camera", path)
    app.says("4 words · 1 not found")
    app.click("#tab-answers")
    assert fits(app, "#proof") and app.box("#list")["height"] >= 120
    assert (app.value("$$('#strokes > path').length"), app.is_shown("#lit"), app.texts("#proof span")) == (
        4,
        False,
        [],
    )
    app.click("#words button")
    app.click("#tags")
    assert (app.is_shown("#lit"), len(app.texts("#proof span"))) == (True, 64)

    app.click("#tab-check")
    app.correct(row + 1, col + 1, "h")
    app.says("5 words")
    (printed,) = ws.read_puzzles(app.download("pdf")[1])
    assert (printed.grid, sorted(printed.words)) == (ws.Grid(rows), WORDS)

    def top_of_row(number):
        return app.value(f"$$('#proof button')[{8 * number}].getBoundingClientRect().top")

    for changed in rows[:3] + rows[4:], rows:  # a row is taken out, and put back
        app.click("#retype")
        app.set("#rows", "\n".join(changed))
        app.click("#use-rows")
        app.wait_for(f"$$('#proof button').length === {8 * len(changed)}")
        gaps = [top_of_row(number + 1) - top_of_row(number) for number in range(len(changed) - 1)]
        assert [round(gap / gaps[0]) for gap in gaps] == ([1] * 7 if changed is rows else [1, 1, 2, 1, 1, 1])
    app.says("5 words")
    assert Image.open(io.BytesIO(app.download("jpg")[1])).width == 750


@needs_tesseract
def test_a_scanned_book_is_read_page_by_page(app, tmp_path):
    grids = [hide(WORDS[at : at + 3], (7, 7), seed=at) for at in (0, 2)]
    pages = [
        draw_page(rows, WORDS[at : at + 3]).convert("L").resize((700, 906))
        for rows, at in zip(grids, (0, 2), strict=True)
    ]
    pages[0].save(tmp_path / "scan.pdf", save_all=True, append_images=pages[1:])
    app.upload("#file", tmp_path / "scan.pdf")
    app.says("3 words")
    app.click("#next")
    app.says("3 words")
    assert ("".join(app.grid), app.is_shown("#proof image")) == ("".join(grids[1]), True)


@pytest.mark.parametrize("tab", ["firefox"], indirect=True)
def test_a_page_is_really_downloaded_and_opens(app, tab, downloads):
    app.solve(PUZZLE)
    app.run("HTMLAnchorElement.prototype.click = spy.download")
    app.click("#download")
    app.set("#format", "html")
    app.click("#save")
    path = downloads / "puzzle-key.html"
    wait_until(
        lambda: path.exists() and path.stat().st_size and not list(downloads.glob("*.part")), path.name
    )
    tab.goto(path.as_uri(), SMALL_PHONE)
    tab.click("#filter")
    tab.type("toa")
    assert tab.value("document.querySelector('#words').innerText").split()[:3] == ["toad", "row", "4,"]
