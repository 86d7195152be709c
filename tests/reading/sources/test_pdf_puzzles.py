"""PDFs from end to end: other programs' files, pages that are pictures, and the base install."""

import random
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
import reportlab
from fpdf import FPDF
from pdf_drawing import WORDS, Drawing, letters
from reportlab.lib.utils import ImageReader
from word_search_generator import WordSearch
from word_search_generator.mask.shapes import Heart

from wordsolver import Grid, read_puzzles

ROWS = letters(12, 12, words=WORDS)


def scanned(drawing):
    picture = pypdfium2.PdfDocument(drawing.data())[0].render(scale=3).to_pil()
    scan = Drawing()
    scan.canvas.drawImage(ImageReader(picture), 0, 0, 600, 800)
    return scan


@pytest.mark.parametrize("shaped", [False, True])
def test_word_search_generators_files(tmp_path, shaped):
    random.seed(3)
    made = WordSearch(",".join(WORDS), size=15)
    if shaped:
        made.apply_mask(Heart())
    [puzzle] = read_puzzles(made.save(tmp_path / "made.pdf", solution=True))
    assert puzzle.grid == Grid([[cell.strip() for cell in row] for row in made.cropped_puzzle])
    assert sorted(puzzle.words) == sorted(word.text for word in made.placed_words)


def test_what_a_browser_adds_is_neither_title_nor_list():
    drawing = Drawing().text("3/1/24, 9:41 AM", 20, 20, 8).text("https://example.org/otter/heron", 20, 780, 8)
    [puzzle] = read_puzzles(drawing.grid(ROWS).column(WORDS, 60, 360).data())
    assert (puzzle.title, list(puzzle.words)) == (None, WORDS)


def test_a_scan_is_read_by_its_looks_and_not_by_its_hidden_text():
    scan = scanned(Drawing().grid(ROWS)).grid(letters(12, 12, seed=9), mode=3)
    [puzzle] = read_puzzles(scan.column(WORDS, 60, 360, mode=0).data())
    assert (puzzle.grid, list(puzzle.words)) == (Grid(ROWS), WORDS)


def test_a_font_that_does_not_say_what_its_glyphs_are_is_read_by_its_looks():
    document = FPDF(unit="pt")
    document.add_page()
    document.add_font("Vera", fname=Path(reportlab.__file__).with_name("fonts") / "Vera.ttf")
    document.set_font("Vera", size=14)
    for r, row in enumerate(ROWS):
        for c, cell in enumerate(row):
            document.text(60 + 24 * c, 100 + 24 * r, cell)
    [puzzle] = read_puzzles(bytes(document.output()).replace(b"/ToUnicode", b"/Unlabeled"))
    assert puzzle.grid == Grid(ROWS)


def test_the_base_install_reads_text_and_says_what_a_scan_needs(tmp_path):
    book = scanned(Drawing().grid(letters(seed=5))).page().grid(ROWS)
    (tmp_path / "book.pdf").write_bytes(book.data())
    program = """if True:
        import sys
        sys.modules.update(numpy=None, cv2=None, PIL=None)
        from wordsolver import read_puzzles
        [puzzle] = read_puzzles(sys.argv[1])
        print(puzzle.grid.shape, puzzle.notes)
    """
    said = subprocess.check_output([sys.executable, "-c", program, tmp_path / "book.pdf"], text=True)
    assert said.startswith("(12, 12)")
    assert "page 1" in said and "[photo]" in said


@pytest.mark.parametrize(
    ("parts", "entry"),
    [(["KINGFISHERFEA", "THER"], "KINGFISHERFEATHER"), (["GREAT CRESTED", "NEWT"], "GREAT CRESTED NEWT")],
)
def test_an_entry_that_is_wrapped_in_its_column_is_one_entry(parts, entry):
    rows = letters(9, 18, words=[entry.replace(" ", ""), *WORDS])
    [puzzle] = Drawing().grid(rows).column([*WORDS[:2], *parts, *WORDS[2:]], 60, 320).read()
    assert (list(puzzle.words), puzzle.notes) == ([*WORDS[:2], entry, *WORDS[2:]], ())


def test_a_heading_of_answers_over_the_first_column_leaves_all_columns_in_the_list():
    drawing = Drawing().grid(letters(words=WORDS)).text("Answer key", 60, 300)
    [puzzle] = drawing.column(WORDS[:2], 60, 318).column(WORDS[2:], 200, 318).read()
    assert sorted(puzzle.words) == sorted(WORDS)


def test_a_word_that_is_listed_twice_does_not_cost_its_column():
    drawing = Drawing().grid(letters(words=WORDS)).column(WORDS, 60, 318)
    [puzzle] = drawing.column([WORDS[0], "EMU"], 200, 318).read()
    assert set(puzzle.words) == {*WORDS, "EMU"}


def test_a_list_among_columns_of_figures_on_the_next_page():
    drawing = Drawing().grid(letters(words=WORDS)).page().column(WORDS, 60, 100)
    for x in range(200, 500, 60):
        drawing.column([f"[{at}," for at in range(len(WORDS))], x, 100)
    [puzzle] = drawing.read()
    assert list(puzzle.words) == WORDS


def test_a_heading_that_is_wrapped_in_a_box_is_no_part_of_the_list():
    drawing = Drawing().grid(letters(words=WORDS)).column(map(str.title, WORDS), 60, 318)
    [puzzle] = drawing.column(["Find the", "Hidden", "Words"], 200, 318).read()
    assert list(puzzle.words) == list(map(str.title, WORDS))


def test_a_piece_of_a_key_under_its_heading_is_no_further_puzzle():
    piece = letters(7, 6, seed=5)
    piece[0][:2] = piece[3][2:4] = piece[6][4:] = "", ""
    drawing = Drawing().grid(letters(words=WORDS)).column(WORDS, 60, 318)
    assert len(drawing.page().text("Answer Key", 60, 60).grid(piece).read()) == 1
