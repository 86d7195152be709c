"""The app's main road, and the saved page that comes of it, in a second browser."""

from browsers import PHONE, firefox, wait_until
from conditions import without_sanitizers
from serving import WORDS, misprinted_photo, needs_tesseract, served

from wordsolver import Grid, read_puzzles

pytestmark = without_sanitizers


def saved(tab, path):
    tab.click("#download")
    tab.value(f"document.querySelector('#format').value = '{path.suffix[1:]}'")
    tab.click("#save")
    wait_until(
        lambda: path.exists() and path.stat().st_size and not list(path.parent.glob("*.part")), path.name
    )
    return path


@needs_tesseract
def test_a_photo_becomes_a_corrected_key_on_a_phone(tmp_path):
    rows, (row, col) = misprinted_photo(tmp_path / "page.jpg")
    with served() as (_, address), firefox(tmp_path) as tab:
        tab.goto(address, PHONE["viewport"])
        tab.upload("#file", tmp_path / "page.jpg")
        tab.wait_for("outcome.textContent.startsWith('4 words · 1 not found')")
        assert tab.value("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        tab.click(f'[aria-label^="Row {row + 1}, column {col + 1}: X"]')
        tab.click("#cell")
        tab.value("cell.select()")
        tab.type("h")
        tab.wait_for("outcome.textContent.startsWith('5 words')")

        (printed,) = read_puzzles(saved(tab, tmp_path / "page-key.pdf"))
        assert (printed.grid, sorted(printed.words)) == (Grid(rows), WORDS)

        tab.goto(saved(tab, tmp_path / "page-key.html").as_uri(), PHONE["viewport"])
        tab.click("#filter")
        tab.type("her")
        assert tab.value("document.querySelector('#words').innerText").split()[:3] == [
            "HERON",
            "row",
            f"{row + 1},",
        ]
        assert tab.value("document.querySelectorAll('#excerpt > g').length") == 1
