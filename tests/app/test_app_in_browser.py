"""The app as people use it, in Chromium."""

import contextlib
import io

import pytest
from browsers import PHONE, chromium
from conditions import without_sanitizers
from PIL import Image
from serving import PUZZLE, WORDS, misprinted_photo, needs_tesseract, served

from wordsolver import Grid, read_puzzles, solve_boggle

pytestmark = without_sanitizers

DESKTOP = {"viewport": {"width": 1100, "height": 700}}


@pytest.fixture(scope="module")
def address():
    with served("--host", "127.0.0.1") as (_, address):
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, address):
    """Opens the app. The test fails if the page has an error, breaks its policy, or asks another server."""
    faults, root = [], address.partition("?")[0]

    def open_app(options=DESKTOP):
        page = cleanup.enter_context(contextlib.closing(browser.new_page(**options)))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
        page.on(
            "request", lambda asked: asked.url.startswith((root, "data:", "blob:")) or faults.append(asked)
        )
        page.set_default_timeout(90_000)  # reading a photo is slow on a busy machine
        page.goto(address)
        return page

    with contextlib.ExitStack() as cleanup:
        yield open_app
    assert faults == []


def says(page, outcome):
    page.wait_for_selector(f'#work:not(.solving) #outcome:text-is("{outcome}")')


def solve(page, text):
    page.fill("#text", text)
    page.click("#typing .primary")


def download(page, format):
    page.click("#download")
    page.select_option("#format", format)
    with page.expect_download() as started:
        page.click("#save")
    return started.value


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


@needs_tesseract
def test_a_photo_becomes_a_corrected_key_on_a_phone(visit, tmp_path):
    rows, (row, col) = misprinted_photo(tmp_path / "page.jpg")
    page = visit(PHONE)
    page.set_input_files("#camera", tmp_path / "page.jpg")
    page.wait_for_selector('#outcome:has-text("4 words · 1 not found")')
    assert page.is_visible("#proof image")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_label(f"Row {row + 1}, column {col + 1}: X").click()
    page.fill("#cell", "h")
    page.wait_for_selector('#outcome:has-text("5 words")')

    key = download(page, "pdf")
    assert key.suggested_filename == "page-key.pdf"
    (printed,) = read_puzzles(key.path())
    assert (printed.grid, sorted(printed.words)) == (Grid(rows), WORDS)
    assert Image.open(io.BytesIO(download(page, "jpg").path().read_bytes())).size == (750, 1000)


def test_the_keyboard_alone_types_corrects_and_asks_for_a_hint(visit):
    page = visit()
    press(page, "Tab Tab Tab Tab")
    page.keyboard.type(PUZZLE.replace("C A T", "C B T"))
    press(page, "Tab Enter")
    says(page, "2 words · 1 not found")
    assert "the grid has CBT" in page.inner_text("#reasons")
    press(page, "Tab ArrowRight a")
    says(page, "3 words")
    press(page, "Tab Tab Tab Control+End Enter")
    page.keyboard.type("oxy")
    says(page, "4 words")
    press(page, "Tab Tab Tab Tab Tab Tab Tab Space Tab Enter")
    assert page.inner_text("#status") == "Revealed cat: row 1, column 1, right"
    assert page.locator("#words small:visible").count() == 1


def test_doubts_are_marked_and_settled_one_after_another(visit):
    def with_doubts(route):
        read = route.fetch().json()
        read["puzzles"][0]["doubts"] = [
            {"row": 0, "col": 0, "cell": "G", "others": ["C"]},
            {"row": 3, "col": 3, "cell": "T", "others": ["I"]},
        ]
        route.fulfill(json=read)

    page = visit()
    page.route("**/read?*", with_doubts)
    solve(page, PUZZLE.replace("C A T", "G A T"))
    says(page, "1 word · 2 not found · 2 cells unsure")
    assert page.get_by_label("Row 4, column 4: T, unsure").is_visible()
    page.click("#readings [value=C]")
    press(page, "Enter")
    says(page, "3 words")
    assert page.locator("#proof .unsure").count() == 0


def test_a_dropped_book_is_stepped_through_and_keeps_its_corrections_and_hints(visit):
    page = visit()
    page.check("#hints")
    book = f"Farm\n\n{PUZZLE}\n\nPets\n\nD O G X\nR A T Y\nQ Z J K\nV W X Y\n\ndog\nrat\n"
    files = "(text) => { const t = new DataTransfer(); t.items.add(new File([text], 'book.txt')); return t; }"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(files, book)})
    says(page, "3 words")
    page.click("#reveal")
    page.fill("#word-list", "cat\ncow")
    says(page, "2 words")
    page.click("#next")
    page.wait_for_selector("#answers h1:text-is('Pets')")
    assert page.locator("#words small:visible").count() == 0
    page.click("#previous")
    says(page, "2 words")
    assert page.locator("#words small:visible").all_inner_texts() == ["row 1, column 1, right"]
    key = read_puzzles(download(page, "pdf").path())
    assert [(each.title, each.words) for each in key] == [("Farm", ("cat", "cow")), ("Pets", ("dog", "rat"))]


def test_a_pasted_board_is_solved_by_the_game_that_is_chosen(visit):
    page = visit()
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "pers/latg/sine/ters");
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    for game in "classic", "word-hunt":
        solution = solve_boggle("pers/latg/sine/ters", rules=game)
        says(page, f"{len(solution):,} words, {solution.score:,} points")
        page.select_option("#game", "word-hunt")


def test_an_error_is_shown_and_users_text_stays_text(visit):
    page = visit()
    page.set_input_files("#file", {"name": "<b>.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"})
    page.wait_for_selector("#problem")
    assert "<b>.pdf" in page.get_by_role("alert").inner_text()
    page.click("#example")
    says(page, "9 words")
    assert page.is_hidden("#problem")
    page.fill("#cell", "<img src=x>")
    page.fill("#word-list", "fox\n<img src=x>")
    says(page, "2 words")
    assert page.locator("#words bdi").all_inner_texts() == ["<img src=x>", "fox"]
    assert page.locator("#work img").count() == 0
