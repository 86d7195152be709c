"""Keys as PDF and PNG, and on the user's own picture. Each is rendered or read back."""

import io
import math
import shutil
from importlib.resources import files

import pypdfium2
import pytest
from drawing_samples import GRID, MATCHES
from PIL import Image, ImageChops

from wordsolver import Grid, InputError, LimitError, find_words, read_puzzles, solve_boggle
from wordsolver.model.placement import Placement
from wordsolver.rendering import fonts, pdf, png, typesetting
from wordsolver.rendering.key import blank_key, boggle_key, search_key
from wordsolver.rendering.overlay import on_picture
from wordsolver.rendering.paper import page_setup
from wordsolver.rendering.png import png_of

KEY = search_key(GRID, MATCHES.answers(), title="Farm")


def pdf_of(keys, paper="a4", **page):
    return pdf.pdf_of(keys, page_setup(paper, **page))


def solved(rows, words, title=None):
    return search_key(Grid(rows), find_words(rows, words).answers(), title=title)


def book(count):
    rows = ["CATXQZ", "OWLKJV", "WPIGYB", "HENFRM", "DUCKSE"]
    return [
        solved(
            [*rows, "".join(chr(65 + n * (k + 1) % 26) for k in range(6))],
            ["CAT", "DUCK", "RED HEN", "OWL"],
            f"Farm {n}",
        )
        for n in range(count)
    ]


@pytest.fixture
def only_fonts(monkeypatch, tmp_path):
    """Leaves no fonts but those in the folder, and the one that comes with ReportLab."""
    monkeypatch.setattr(fonts, "_folders", lambda: [files("reportlab") / "fonts"])
    monkeypatch.setenv("WORDSOLVER_FONTS", str(tmp_path))
    for cache in fonts._font_files, typesetting.typeset:
        cache.cache_clear()
    yield tmp_path
    for cache in fonts._font_files, typesetting.typeset:
        cache.cache_clear()


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7), (2, 4), (4, 2), (6, 2), (12, 1)])
def test_a_books_key_reads_back(per_page, pages):
    keys = book(7)
    data = pdf_of(keys, per_page=per_page)
    assert len(pypdfium2.PdfDocument(data)) == pages
    read = [(each.title, each.grid, each.words) for each in read_puzzles(data)]
    assert read == [(key.title, key.grid, ("CAT", "DUCK", "OWL")) for key in keys]


def test_an_unsolved_puzzle_reads_back_in_the_order_of_its_list():
    words = ("TOAD", "RED FOX", "CAT", "COW")
    (read,) = read_puzzles(pdf_of([blank_key(GRID, words)]))
    assert (str(read.grid), read.words) == (str(GRID), words)


def test_a_missing_word_is_named_and_reads_back():
    key = book(1)[0]._replace(missing=["EMU", "RED HEN"])
    data = pdf_of([key])
    assert "Not found" in pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()
    assert read_puzzles(data)[0].words == ("CAT", "DUCK", "OWL", "EMU", "RED HEN")


@pytest.mark.parametrize(
    "rows",
    [
        ["ŻÓŁW", "ĄBĆD", "ĘFGŃ", "ŚŹKL"],
        ["ЛИСА", "БВГД", "ЖЗКМ", "НПРТ"],
        ["שלום", "אבגד", "הזחט", "יכמנ"],
        ["سلام", "بتثج", "حخدر", "زشصض"],
        ["ひまわり", "あいうえ", "かきくけ", "さしすせ"],
    ],
    ids=["Polish", "Russian", "Hebrew", "Arabic", "Japanese"],
)
def test_any_script_that_has_a_font_reads_back(rows):
    if not fonts.font_for("".join(rows), False):
        pytest.skip("no font for this script is installed")
    (read,) = read_puzzles(pdf_of([solved(rows, rows[:2])]))
    assert (read.grid, set(read.words)) == (Grid(rows), set(rows[:2]))


def test_numbers_keep_their_direction_in_a_hebrew_line():
    if not fonts.font_for("אב", False):
        pytest.skip("no Hebrew font is installed")
    assert "".join(run.glyphs for run in typesetting.typeset("אב 12 גד", False)) == "דג 12 בא"
    assert "".join(run.glyphs for run in typesetting.typeset("Not: אב, 3", False)) == "Not: בא, 3"
    assert "".join(run.glyphs for run in typesetting.typeset("אב (12)", False)) == "(12) בא"


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_key_is_vector_with_embedded_fonts_on_the_chosen_paper(paper, size):
    data = pdf_of([KEY], paper)
    page = pypdfium2.PdfDocument(data)[0]
    assert tuple(map(round, page.get_size())) == size
    assert {each.type for each in page.get_objects()} == {
        pypdfium2.raw.FPDF_PAGEOBJ_PATH,
        pypdfium2.raw.FPDF_PAGEOBJ_TEXT,
    }
    assert data.count(b"/Type /Font\n") + data.count(b"/Type /Font ") == data.count(b"/FontFile2") > 0
    assert data == pdf_of([KEY], paper)


def test_latin_needs_no_font_of_the_systems_and_another_script_gets_a_clear_error(only_fonts):
    assert str(read_puzzles(pdf_of([KEY]))[0].grid) == str(GRID)
    with pytest.raises(InputError, match=r"has 漢 \(U\+6F22.*WORDSOLVER_FONTS"):
        pdf_of([solved(["漢a"], ["a"])])


def test_the_users_fonts_come_first_and_a_damaged_one_is_passed_over(only_fonts):
    (only_fonts / "a.ttf").write_bytes(b"no font")
    shutil.copy(files("reportlab") / "fonts/VeraIt.ttf", only_fonts / "b.ttf")
    assert b"Oblique" in pdf_of([KEY])


def test_an_outline_survives_in_black_and_white():
    def longest_black_line(key):
        picture = Image.open(io.BytesIO(png_of([key]))).convert("L").point(lambda grey: 255 * (grey > 160))
        return max(map(len, picture.tobytes().split(b"\xff")))

    rows = ["abcdef", "ghijkl"]
    assert longest_black_line(solved(rows, ["abcdef"])) > 400 > 100 > longest_black_line(solved(rows, ["x"]))


def test_too_much_for_one_png_is_refused(monkeypatch):
    monkeypatch.setattr(png, "MAX_PIXELS", 10_000)
    with pytest.raises(LimitError, match=r"save it as \.pdf"):
        png_of(book(2))


def bent(row, col):
    """A page seen at an angle, and curved."""
    depth = 1 + row / 12
    return 300 + (col - 4) * 60 / depth, 60 + row * 70 / depth + 25 * math.sin(col / 2.5)


@pytest.mark.parametrize(("extension", "format"), [("png", "PNG"), ("jpg", "JPEG"), ("webp", "WEBP")])
def test_answers_follow_the_perspective_and_curve_of_a_picture(extension, format):
    rows = ["x" * 9] * 2 + ["badgering"] + ["x" * 9] * 3
    picture = Image.new("RGB", (600, 420), "white")
    placement = Placement(lambda: picture, [[bent(row, col) for col in range(9)] for row in range(6)])
    drawn = Image.open(io.BytesIO(on_picture(solved(rows, ["badgering"]), placement, extension)))
    assert (drawn.format, drawn.size, picture.getcolors()) == (
        format,
        picture.size,
        [(600 * 420, (255, 255, 255))],
    )
    changed = ImageChops.difference(drawn, picture).convert("L")
    tinted = {(row, col) for row in range(6) for col in range(9) if changed.getpixel(bent(row, col)) > 10}
    assert tinted == {(2, col) for col in range(9)}


@pytest.mark.parametrize("rows", [["cats"], list("cats"), ["ca", "ts"]])
def test_a_boards_best_words_are_drawn_on_a_picture_of_any_shape(rows):
    picture = Image.new("RGB", (400, 400), "white")
    centres = [[(200 + 50 * col, 30 + 50 * row) for col in range(len(rows[0]))] for row in range(len(rows))]
    key = boggle_key(solve_boggle(Grid([list(row) for row in rows]), ["cat"]))
    drawn = Image.open(io.BytesIO(on_picture(key, Placement(lambda: picture, centres), "png")))
    is_tinted = [drawn.getpixel(centre) != (255, 255, 255) for row in centres for centre in row]
    assert is_tinted == [True, True, True, False]
    assert drawn.crop((0, 300, 400, 400)).convert("L").getextrema()[0] < 100  # the caption


def test_a_caption_never_covers_the_board():
    placement = Placement(lambda: Image.new("RGB", (200, 200)), [[(50, y), (150, y)] for y in (50, 150)])
    drawn = Image.open(io.BytesIO(on_picture(boggle_key(solve_boggle("ca/st", ["cat"])), placement, "png")))
    assert drawn.height > 200
    assert drawn.crop((0, 100, 100, 200)).getbbox() is None
