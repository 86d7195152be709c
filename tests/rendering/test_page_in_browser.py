"""The page in real Chromium, loaded from a file."""

import contextlib
import functools
import re

import pypdfium2
import pytest
from browsers import PHONE, chromium
from conditions import without_sanitizers
from drawing_samples import (
    AWKWARD_GRID,
    AWKWARD_SHOWN,
    AWKWARD_WORDS,
    GRID,
    MATCHES,
    answers_page,
    awkward_answers,
    awkward_solution,
    solution_page,
)

from wordsolver import (
    Grid,
    Lexicon,
    Note,
    Puzzle,
    Rules,
    explain,
    find_words,
    guess_words,
    save,
    solve_boggle,
    solve_strands,
)
from wordsolver.model.folding import Folding
from wordsolver.rendering import scripts, viewer
from wordsolver.rendering.key import blank_key, boggle_key, search_key
from wordsolver.rendering.page import html_of

pytestmark = without_sanitizers

SEARCH = answers_page(GRID, MATCHES.answers(), MATCHES.missing())
BOGGLE = solution_page(solve_boggle("cat/xs#/##?", ["cat", "cats", "tax", "tsk"]))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def desktop(browser):
    """One tab for most tests, as opening a tab takes longer than a test."""
    return browser.new_page(viewport={"width": 800, "height": 500})


@pytest.fixture
def visit(browser, desktop, tmp_path):
    """Opens a page. The test fails if it has an error, or asks for anything but its own file."""
    faults, file = [], tmp_path / "answer.html"
    watchers = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: message.type != "error" or faults.append(message.text),
        "request": lambda request: request.url.startswith(file.as_uri()) or faults.append(request),
    }

    def open_page(html, fragment="", **options):
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(**options) if options else desktop
        if options:
            cleanup.callback(page.close)
        for event, watcher in watchers.items():
            page.on(event, watcher)
            cleanup.callback(page.remove_listener, event, watcher)
        page.mouse.move(0, 0)
        page.emulate_media(media="screen", color_scheme="light")
        page.goto(file.as_uri() + fragment)
        return page

    with contextlib.ExitStack() as cleanup:
        yield open_page
    assert faults == []


def listed(page):
    visible = "(words) => words.filter((word) => word.checkVisibility()).map((word) => word.textContent)"
    return page.locator("#words bdi").evaluate_all(visible)


def word(page, number):
    return page.locator("#words button").nth(number)


def cell(page, number):
    return page.locator("td").nth(number)


def lit(page):
    """The text of the cells that the highlight lies under, row by row."""
    return page.evaluate("""() => [...document.querySelectorAll("td")].filter((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return document.elementsFromPoint(x + width / 2, y + height / 2).some((it) => it.matches("#light *"));
    }).map((cell) => cell.textContent.trim()).join("")""")


def strokes(page):
    return page.locator("#board:not(.excerpted) #key > g:visible, #excerpt > g:visible").count()


def test_pointing_at_a_word_lights_its_cells(visit):
    page = visit(SEARCH)
    assert (listed(page), strokes(page), lit(page)) == (["CAT", "COW", "TOAD"], 3, "")
    assert page.inner_text("#note") == "Not found: EMU"
    word(page, 2).hover()
    assert lit(page) == "DAOT"
    page.hover("h1")
    assert lit(page) == ""


def test_the_keyboard_does_everything(visit):
    page = visit(SEARCH)
    for key in "Tab", "ArrowUp", "End", "ArrowRight", "ArrowDown", "Enter":
        page.keyboard.press(key)
    assert listed(page) == ["TOAD"]
    assert page.get_by_role("gridcell", selected=True).inner_text() == "A"
    assert page.get_by_role("status").inner_text() == "1 of 3 through row 2, column 4"
    for key in "Escape", "Tab", "Tab", "Tab", "Tab":
        page.keyboard.press(key)
    assert lit(page) == "COW"


def test_the_cell_and_text_filters_combine(visit):
    page = visit(SEARCH)
    cell(page, 0).click()
    assert (listed(page), strokes(page)) == (["CAT", "COW"], 2)
    page.fill("#filter", "o")
    assert listed(page) == ["COW"]
    cell(page, 0).click()
    assert listed(page) == ["COW", "TOAD"]
    page.click("#clear")
    assert listed(page) == ["CAT", "COW", "TOAD"]


def test_a_word_is_revealed_with_all_its_occurrences(visit):
    grid = Grid(["abx", "cdx", "xab"])
    page = visit(answers_page(grid, find_words(grid, ["ab", "cd"]), []), "#hidden")
    assert listed(page) == ["ab", "ab", "cd"]
    word(page, 1).click()
    assert page.locator("#words small:visible").count() == strokes(page) == 2


def test_hidden_answers_do_not_leak(visit):
    page = visit(SEARCH)
    word(page, 0).click()
    page.check("#hide")
    word(page, 1).hover()
    word(page, 2).focus()
    assert (strokes(page), lit(page)) == (0, "")
    assert "column" not in page.locator("#words").aria_snapshot()
    cell(page, 0).click()
    assert listed(page) == []
    page.reload()
    page.emulate_media(media="print")
    assert (listed(page), strokes(page)) == (["CAT", "COW", "TOAD"], 0)
    assert "column" not in page.inner_text("body")


def test_editing_the_address_hides_the_answers(visit):
    page = visit(SEARCH)
    page.goto(page.url + "#hidden")
    page.wait_for_selector("#reveal")
    assert strokes(page) == 0


def test_answers_are_revealed_one_at_a_time(visit):
    page = visit(SEARCH, "#hidden")
    word(page, 2).click()
    assert (strokes(page), lit(page)) == (1, "DAOT")
    page.click("#reveal")
    assert (strokes(page), lit(page)) == (2, "CAT")
    cell(page, 0).click()
    assert listed(page) == ["CAT"]


def test_hidden_boggle_words_cannot_be_read_or_searched_for(visit):
    page = visit(BOGGLE, "#hidden")
    snapshot = page.locator("#words").aria_snapshot()
    assert "4 letters" in snapshot
    assert "cat" not in snapshot
    assert "?=" not in snapshot
    page.fill("#filter", "cat")
    assert page.locator("#words li:visible").count() == 0
    assert page.inner_text("#status").startswith("“cat” is an answer. 0 of")
    page.click("#reveal")
    assert (listed(page), lit(page)) == (["cat"], "cat")


def test_a_cell_reroutes_a_boggle_word_and_its_wildcards(visit):
    page = visit(solution_page(solve_boggle(["cat#ca?"], ["cat"])))
    before = word(page, 0).inner_text()
    for number, cells, note in (0, "cat", "1 point"), (4, "ca?", "1 point ?=t"):
        cell(page, number).click()
        word(page, 0).hover()
        assert (lit(page), page.inner_text("#words small")) == (cells, note)
        assert page.locator("#light text").all_text_contents() == ["1", "2", "3"]
    page.click("#clear")
    assert word(page, 0).inner_text() == before


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(q="either", wrap=True), Rules(q="q", diagonals=False)],
    ids=["classic", "wrap", "four-way"],
)
def test_a_cell_lists_the_same_boggle_words_as_through(visit, rules):
    board = [["Q", "I", "T", "E"], ["A", "#", "Th", "?"], ["T", "S", "E", "R"]]
    solution = solve_boggle(board, ["qat", "quite", *list(Lexicon.english(common=True))[::5]], rules=rules)
    page = visit(solution_page(solution))
    shown = page.evaluate("""() => [...document.querySelectorAll("td")].map((td) => {
        td.click();
        return [...document.querySelectorAll("li:not([hidden]) bdi")].map((word) => word.textContent);
    })""")
    assert shown == [solution.through(divmod(number, 4)).words for number in range(12)]


def test_a_phone_keeps_a_tapped_word_in_view_on_a_large_grid(visit):
    grid = Grid(["x" * 30] * 29 + ["x" * 27 + "cat"])
    html = answers_page(grid, find_words(grid, ["cat"]), [])
    page = visit(html, **PHONE)
    word(page, 0).tap()
    assert lit(page) == "cat"
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]


def test_a_dark_page_prints_light_and_without_controls(visit):
    page = visit(SEARCH)
    page.emulate_media(color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(15, 19, 24)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
    assert not page.is_visible("#filter")
    assert (listed(page), strokes(page)) == (["CAT", "COW", "TOAD"], 3)


def test_the_answers_show_without_the_script(visit):
    page = visit(SEARCH, java_script_enabled=False)
    assert (listed(page), strokes(page)) == (["CAT", "COW", "TOAD"], 3)
    assert not page.is_visible("#filter")


def test_a_long_list_grows_as_it_is_scrolled_and_prints_whole(visit):
    grid = Grid(["a" * 31] * 31)
    page = visit(answers_page(grid, find_words(grid, ["a"]), []))
    assert len(listed(page)) == 480
    word(page, 479).focus()
    word(page, 480).wait_for()
    assert len(listed(page)) == 960
    page.emulate_media(media="print")
    assert len(listed(page)) == 31 * 31


def test_a_long_solution_says_what_it_leaves_out(visit, monkeypatch):
    monkeypatch.setattr(viewer, "MAX_ANSWERS", 1)
    page = visit(solution_page(solve_boggle("ca/ts", ["cat", "cats"])))
    assert listed(page) == ["cat"]
    assert "These are the best 1." in page.inner_text("#note")


@pytest.mark.parametrize("game", ["search", "boggle"])
def test_users_text_stays_text(visit, game):
    if game == "search":
        page = visit(answers_page(AWKWARD_GRID, awkward_answers(), AWKWARD_WORDS))
        assert page.locator("#note bdi").all_text_contents() == AWKWARD_SHOWN
    else:
        page = visit(solution_page(awkward_solution()))
    assert sorted(listed(page)) == sorted(AWKWARD_SHOWN)
    assert page.locator("body script").count() == 1
    assert page.locator("td *").count() == 0
    cell(page, 2).click()
    assert listed(page) == ["</script>x"]


def test_a_reason_lights_its_near_miss_and_a_word_with_none_says_so(visit):
    matches = find_words(["GERXBAD", "YYYYYYY"], ["REGDAB", "ZEBRA"], directions="W")
    page = visit(html_of([search_key(matches.grid, [], matches.missing(), explain(matches))]))
    assert page.locator("#reasons li").all_inner_texts() == [
        "REGDAB: the grid has REGDAB from row 1, column 3, going left, but it runs over the edge",
        "No reason was found for ZEBRA.",
    ]
    page.click("#reasons button")
    assert lit(page) == "GERBAD"
    page.check("#hide")
    assert (page.inner_text("#list").strip(), lit(page)) == ("Not found: REGDAB, ZEBRA", "")


def test_a_hebrew_grid_starts_at_the_right_and_agrees_with_its_numbers(visit):
    grid = Grid(["שלוםא", "בגדהז"])
    page = visit(answers_page(grid, find_words(grid, ["שלום"]), []))
    word(page, 0).hover()
    assert (lit(page), page.inner_text("#words small")) == ("שלום", "row 1, column 1, left")
    first, second, number = (
        part.bounding_box()["x"] for part in (cell(page, 0), cell(page, 1), page.locator(".cols i").first)
    )
    assert second < first == pytest.approx(number, abs=1)
    cell(page, 0).click()
    page.keyboard.press("ArrowLeft")
    assert page.inner_text(":focus") == "ל"


def test_the_best_words_do_not_pass_for_the_whole_board(visit):
    page = visit(html_of([boggle_key(solve_boggle("ca/ts", ["cat", "cats", "act"]), 1)]))
    assert page.inner_text("header p") == "3 words, 3 points"
    assert page.inner_text("#note") == "These are the best 1 of 3."


def test_a_large_grid_has_readable_letters_and_numbers_and_says_that_it_scrolls(visit):
    assert visit(SEARCH).is_hidden("figcaption")
    page = visit(answers_page(Grid(["x" * 60] * 50), [], []))
    page.wait_for_selector("figcaption:text('Scroll the grid to see all 50 rows and 60 columns.')")
    assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('td')).fontSize)") >= 14
    page.evaluate("frame.scrollTo(9999, 9999)")
    view = page.locator("#frame").bounding_box()
    assert page.locator(".cols i").last.bounding_box()["y"] == pytest.approx(view["y"], abs=1)
    assert page.locator(".rows i").last.bounding_box()["x"] == pytest.approx(view["x"], abs=1)


@pytest.mark.parametrize(
    "folding",
    [Folding(), Folding(True), Folding(False, True), Folding(language="de"), Folding(language="es")],
)
def test_the_filter_folds_as_the_solver_does(visit, folding):
    words = ["Bär", "niño", "Straße", "żółw", "ΟΔΟΣ", "red fox"]
    key = search_key(GRID, [MATCHES[0]._replace(word=word) for word in words], folding=folding)
    page = visit(html_of([key]))
    for typed in "STRASSE", "zolw", "baer", "BÄR", "ba\u0308r", "nino", "Ñ", "οδος", "d-f":
        page.fill("#filter", typed)
        assert set(listed(page)) == {
            word for word in words if folding.letters(typed) in folding.letters(word)
        }


def test_a_broad_filter_draws_only_its_words(visit):
    grid = Grid(["a" * 25] * 20 + ["b" * 25])
    page = visit(answers_page(grid, find_words(grid, ["a", "b"]), []))
    page.fill("#filter", "a")
    assert strokes(page) == 500


def test_escape_keeps_the_focus_and_a_second_tap_clears_a_word(visit):
    page = visit(SEARCH, **PHONE)
    for expected in "CAT", "":
        word(page, 0).tap()
        assert lit(page) == expected
    page.fill("#filter", "o")
    assert page.inner_text("#clear") == "Show all"
    page.focus("#clear")
    page.keyboard.press("Escape")
    assert (len(listed(page)), page.inner_text(":focus")) == (3, "C")


def printed_pages(page):
    page.emulate_media(media="print")
    document = pypdfium2.PdfDocument(page.pdf(format="Letter"))
    return [each.get_textpage().get_text_range() for each in document]


def test_a_puzzle_prints_on_one_page_with_no_word_of_hiding(visit):
    grid = Grid(["abcdefghijklmnopqrst"] * 20)
    answers = find_words(grid, ["abc", "fed"], directions="E,W")
    (text,) = printed_pages(visit(answers_page(grid, answers, []), "#hidden"))
    assert (text.count("fed"), "hidden" in text) == (20, False)
    assert len(printed_pages(visit(answers_page(grid, answers, ["emu"])))) == 1


def test_a_book_is_stepped_through_and_prints_whole(visit):
    page = visit(html_of([search_key(GRID, MATCHES.answers(), title="Farm"), blank_key(GRID, ["emu"])]))
    page.click("#next")
    assert (page.inner_text("h1"), listed(page), strokes(page)) == ("Puzzle 2", ["emu"], 0)
    page.click("#previous")
    word(page, 2).hover()
    assert lit(page) == "DAOT"
    assert [text.split()[0] for text in printed_pages(page)] == ["Farm", "Puzzle"]


def test_tiles_show_and_bind_the_paths_through_a_cell(visit):
    board = [["DE-", "A:DL", "L|R"], ["-ING", "D", "E:9"]]
    solution = solve_boggle(
        board, ["deal", "dear", "dead", "lade", "ding", "ingle", "lading"], rules="wordament"
    )
    page = visit(solution_page(solution))
    assert page.locator("td sup").all_inner_texts() == ["DL", "9"]
    for number in range(6):
        cell(page, number).click()
        assert set(listed(page)) == set(solution.through(divmod(number, 3)).words)


@pytest.fixture
def saved(tmp_path):
    def saved(result, **options):
        save(result, tmp_path / "saved.html", **options)
        return (tmp_path / "saved.html").read_text(encoding="utf-8")

    return saved


def test_no_text_gives_a_hidden_answer_away(visit, saved):
    corrected = Note("unsure", None, "row 1, column 2 was read as 4, and corrected to A for CAT")
    results = [
        find_words(["CATS", "BADG", "XXXX"], ["CAT", "BADGE"]),
        guess_words(["xqotterzj", "vbadgerkq", "jzqxwvkxz"], count=2),
        solve_strands("cats/dogs", ["cats", "dogs"]),
        solve_boggle("cxt/s#?", Lexicon(["cats", "otter"]), rules="spellcast", swaps=1),
    ]
    puzzle = Puzzle(GRID, notes=(corrected,))
    page = visit(saved(results, puzzle=puzzle, hide_answers=True))
    for _ in results:
        told = page.title() + page.locator("section").aria_snapshot() + page.inner_text("section")
        assert "Not sure of this reading" in told
        assert re.findall("row |column|otter|badger|cats|dogs|spangram|becomes|=", told) == []
        assert strokes(page) == 0
        page.dispatch_event("#next", "click")
    page.uncheck("#hide")
    page.reload()
    assert corrected.message in page.inner_text(".caution")


def test_a_page_saved_hidden_shows_nothing_without_the_script(visit, saved):
    page = visit(saved(MATCHES, hide_answers=True), java_script_enabled=False)
    assert (listed(page), strokes(page)) == (["CAT", "COW", "TOAD"], 0)
    assert "column" not in page.inner_text("body")


def test_reveal_one_keeps_to_the_filters(visit):
    page = visit(SEARCH, "#hidden")
    page.fill("#filter", "emu")
    assert page.inner_text("#status") == "“emu” is not an answer. 0 of 3 listed"
    page.click("#reveal")
    assert page.inner_text("#status") == "No hidden word matches, so none was revealed."
    page.keyboard.press("Escape")
    assert strokes(page) == 0
    cell(page, 3).click()
    page.click("#reveal")
    assert (listed(page), lit(page)) == (["TOAD"], "DAOT")
    page.keyboard.press("Escape")
    page.click("#hide-again")
    assert (strokes(page), lit(page)) == (0, "")


def test_enter_leaves_a_focused_word_lit(visit):
    page = visit(SEARCH)
    page.focus("#hide")
    for key in "Tab", "Enter", "Enter", "Space":
        page.keyboard.press(key)
        assert lit(page) == "CAT"


def test_a_book_keeps_its_place_and_its_hints(visit, saved):
    page = visit(saved([MATCHES] * 3), "#hidden")
    word(page, 1).click()
    page.select_option("#puzzle", index=2)
    assert (page.inner_text("#place"), strokes(page)) == ("3 of 3", 0)
    for number in 0, 2:
        word(page, number).click()
    page.reload()
    assert (page.inner_text("#place"), strokes(page)) == ("3 of 3", 2)
    page.goto("about:blank")
    page.go_back()
    assert (page.inner_text("h1"), strokes(page)) == ("Puzzle 3", 2)
    page.select_option("#puzzle", index=0)
    assert page.locator(".revealed bdi").all_inner_texts() == ["COW"]


def test_a_board_shows_its_swaps_its_counts_and_its_definitions(visit, saved, tmp_path):
    (tmp_path / "list.tsv").write_text("word\tdefinition\ncat\ta pet\ncats\tpets\n")
    words = Lexicon.from_file(tmp_path / "list.tsv")
    page = visit(saved(solve_boggle(["CXTS"], words, rules="spellcast", swaps=1)))
    assert page.inner_text("#lengths").split() == ["Letters", "Words", "3", "1", "4", "1"]
    cat = page.locator("#words button", has_text="a pet")
    assert "X becomes A at 1,2" in cat.inner_text()
    shown = "(cell) => getComputedStyle(cell, '::before').content"
    cat.hover()
    assert cell(page, 1).evaluate(shown) == '"A"'
    page.hover("h1")
    assert cell(page, 1).evaluate(shown) == "none"


def test_a_big_grid_prints_at_the_width_of_the_page(visit):
    grid = Grid(["abcd" * 10] * 40)
    page = visit(answers_page(grid, find_words(grid, ["abcd"], directions="E"), []))
    page.emulate_media(media="print")
    assert page.locator("#board").bounding_box()["width"] / 96 * 25.4 == pytest.approx(176, abs=1)


@pytest.mark.parametrize("side", [5, 25])
def test_the_whole_grid_fits_a_small_phone_or_box_and_leaves_the_list_room(visit, side, request):
    key = search_key(Grid(["a" * side] * side), MATCHES.answers())
    page = visit(html_of([key, key], hide_answers=True))
    request.addfinalizer(functools.partial(page.set_viewport_size, page.viewport_size))

    def boxes(height):
        page.set_viewport_size({"width": 320, "height": height})
        return page.locator("#board, #list").evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect())"
        )

    on_phone = boxes(568)
    page.add_style_tag(content="body { padding: 0 } nav, header { display: none !important }")
    for height, (board, words) in (568, on_phone), (400, boxes(400)):
        assert 0 <= board["left"] < board["right"] <= 320
        assert 150 < board["height"] < board["bottom"] < words["top"]
        assert words["height"] >= 130
        assert words["bottom"] == pytest.approx(height, abs=1)
    page.locator(".viewer").evaluate("(viewer) => viewer.classList.add('no-grid')")
    board, words = boxes(400)
    assert (board["height"], words["height"] > 320) == (0, True)


def test_another_page_can_drive_the_viewer(visit, monkeypatch):
    source = """import { Viewer } from "./rendering/web/viewer.js";
        window.calls = [];
        const log = (value) => calls.push(value);
        const root = document.querySelector(".viewer");
        window.viewer = new Viewer(root, { onHints: log, onDraw: log, onTyped: log });
    """
    own = scripts._source
    monkeypatch.setattr(scripts, "_source", lambda path: source if path == "main.js" else own(path))
    script, style = scripts.bundle.__wrapped__("main.js"), viewer.viewer_style()
    html = viewer.viewer_html(search_key(GRID, MATCHES.answers()))
    page = visit(f"<meta charset=utf-8><style>{style}</style>{html}<script>{script}</script>")

    def calls_after(expression="0"):
        return page.evaluate(f"{expression}; calls.splice(0)")

    (first,) = calls_after()
    cat, cow, _ = first["shown"]
    assert (cat["cells"], cow["cells"], first["lit"]) == ([0, 1, 2], [0, 4, 8], None)
    hints = "viewer.setHints({ isHiding: true, revealed: ['COW', 'KUH'] })"
    assert (calls_after(hints), calls_after(hints)) == ([{"shown": [cow], "lit": None}], [])
    word(page, 0).click()
    assert calls_after() == [
        {"shown": [cat, cow], "lit": cat | {"swaps": {}}},
        {"isHiding": True, "revealed": ["COW", "KUH", "CAT"]},
    ]
    assert calls_after("viewer.chooseCell(4)") == [{"shown": [cow], "lit": None}]
    assert page.evaluate("viewer.cell") == 4
    page.fill("#filter", "ox")
    assert calls_after("viewer.say('ox', 'Too short.'); viewer.say('o', 'Late.')")[-1] == "ox"
    assert page.inner_text("#status").startswith("Too short. 0 of 3")
