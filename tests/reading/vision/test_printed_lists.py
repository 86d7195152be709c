import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from printed_pages import ROWS, WORDS, lines_of, needs_tesseract, read, rows_of, saved, wide_font

from tools.letters.fonts import Face
from tools.letters.pages import draw_page, hide, photograph
from wordsolver import InputError
from wordsolver.reading.vision.agreement import Correction
from wordsolver.reading.vision.letters import model, patch_of
from wordsolver.reading.vision.naming import script_of


@needs_tesseract
def test_the_list_and_title_of_a_photo():
    words = [word.title() for word in WORDS]
    puzzle = read(photograph(draw_page(ROWS, words, title="At the Zoo", beside=True), size=(900, 700)))
    assert (rows_of(puzzle), list(puzzle.words), puzzle.title) == (ROWS, words, "At the Zoo")


@needs_tesseract
@pytest.mark.parametrize(
    "lines",
    [
        ["Can you spot:", *(f"{n}. {word}" for n, word in enumerate(WORDS, 1))],
        [", ".join(WORDS[:3]) + ",", ", ".join(WORDS[3:])],
    ],
    ids=["numbered", "commas"],
)
def test_what_is_around_the_words_is_dropped(lines):
    page = Image.new("RGB", (520, 620), "white")
    page.paste(draw_page(ROWS, cell=30))
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(18)
    pen.text((30, 20), "Find all of the animals, and ring them.", "black", font)
    pen.multiline_text((30, 360), "\n".join(lines), "black", font, spacing=8)
    assert sorted(read(page).words) == WORDS


@needs_tesseract
def test_a_word_gets_the_accents_that_it_has_in_the_grid():
    words = ["ARAÑA", "CABALLO", "MONTAÑA", "NIÑO", "PERRO"]
    rows = hide(words, (9, 9), filler="ABCDEFGHILMOPRSTU")
    puzzle = read(draw_page(rows, words, font=wide_font(), cell=34))
    assert (rows_of(puzzle), list(puzzle.words), puzzle.doubts) == (rows, words, ())


@needs_tesseract
def test_misprints_stay_misprints():
    rows = hide(["BADGFR", *WORDS[1:]], (9, 11), seed=2)
    listed = [WORDS[0], "KOALA", *WORDS[1:4], "PANTNER", *WORDS[5:]]
    puzzle = read(draw_page(rows, listed, cell=34))
    assert (rows_of(puzzle), list(puzzle.words), puzzle.notes) == (rows, listed, ())


@needs_tesseract
@pytest.mark.parametrize("turn", [4, 90])
def test_the_list_may_be_a_second_picture(turn):
    second = draw_page([], WORDS).rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert list(read(draw_page(ROWS, cell=30), saved(second)).words) == WORDS


@needs_tesseract
def test_a_second_picture_keeps_its_accented_words():
    words = ["araña", "camión", "gato", "montaña", "niño", "pingüino"]
    second = draw_page([], words, font=wide_font())
    assert list(read(draw_page(ROWS, cell=30), saved(second)).words) == words


def test_drawings_are_not_taken_for_another_script():
    specks = np.random.default_rng(0).uniform(0, 255, (60, 6, 6)).repeat(4, 1).repeat(4, 2)
    assert script_of(model()(np.array([patch_of(each) for each in specks]))) == "Latin"
    cyrillic = [255 - Face(wide_font()).glyph(letter).ink for letter in "ЖИРАФБЕЛКАЛОШАДЬ"]
    assert script_of(model()(np.array([patch_of(each) for each in cyrillic]))) == "Cyrillic"


def test_without_tesseract_the_rest_is_still_given(monkeypatch):
    monkeypatch.setenv("PATH", "")
    puzzle = read(draw_page(ROWS, WORDS, cell=36))
    assert rows_of(puzzle) == ROWS
    assert {"BADGER", "WALRUS"} <= set(puzzle.words)
    assert not puzzle.sure
    assert "install" in puzzle.notes[0].message
    with pytest.raises(InputError, match=r"Tesseract is not installed. Install it: "):
        read(draw_page(ROWS, cell=30), saved(draw_page([], WORDS, cell=30)))


def test_a_word_corrects_an_unsure_cell_and_says_so():
    lines = lines_of(["HORSF", "ABCDX"], {(0, 4): ("E", 0.2)})
    lines.settle(["horse"])
    assert lines.corrections == [Correction((0, 4), "F", "E", "horse")]
    assert lines.grid.readings(0, 4) == ["E"]


def test_a_word_leaves_a_sure_cell_alone():
    lines = lines_of(["HORSF", "ABCDX"], {(0, 4): ("E", 0.001)})
    lines.settle(["horse"])
    assert (lines.corrections, lines.grid.readings(0, 4)) == ([], ["F"])


def test_a_word_settles_a_doubt():
    lines = lines_of(["HORSE", "ABCDX"], {(0, 4): ("F", 0.4)})
    assert lines.grid.readings(0, 4) == ["E", "F"]
    lines.settle(["horse"])
    assert (lines.corrections, lines.grid.readings(0, 4)) == ([], ["E"])


def test_two_words_rename_all_the_cells_of_one_look():
    cells = [(0, 2), (1, 2), (2, 0)]
    lines = lines_of(["MOLSE", "HOLND", "LBCDX"], dict.fromkeys(cells, ("U", 0.001)))
    lines.settle(["mouse", "hound"])
    assert [(each.cell, each.new) for each in lines.corrections] == [(cell, "U") for cell in cells]


def listed_page(rows, words, colours=("black", "white")):
    """With a word every 32 pixels down from (70, 380), and a pen to draw on it."""
    page = Image.new("RGB", (420, 680), colours[1])
    page.paste(draw_page(rows, cell=30, colours=colours))
    pen = ImageDraw.Draw(page)
    for n, word in enumerate(words):
        pen.text((70, 380 + 32 * n), word, colours[0], ImageFont.load_default(20), "lm")
    return page, pen


@needs_tesseract
def test_a_ring_to_tick_is_no_letter_though_the_grid_has_an_o_there():
    page, pen = listed_page(hide([f"O{word}" for word in WORDS], (9, 11), seed=1), WORDS)
    for n in range(len(WORDS)):
        pen.circle((58, 380 + 32 * n), 10, outline="black")
    assert list(read(page).words) == WORDS


@needs_tesseract
def test_a_red_strike_through_light_text():
    page, pen = listed_page(ROWS, WORDS, ("white", "#0b3d6b"))
    for n in range(len(WORDS)):  # chips, with strips of the blue ground between them
        pen.rounded_rectangle((58, 366 + 32 * n, 180, 393 + 32 * n), 4, outline="#999999")
    pen.line((68, 444, 155, 444), "#e01010", 2)
    assert list(read(page).words) == WORDS


@needs_tesseract
def test_a_gap_in_a_column_may_be_a_lost_word():
    page, pen = listed_page(ROWS, WORDS)
    pen.rectangle((60, 432, 170, 456), "black")
    puzzle = read(page)
    assert not puzzle.sure
    assert "gap under 'FALCON'" in puzzle.notes[-1].message


@needs_tesseract
def test_a_capital_with_a_tail_is_no_ring():
    words = ["Queen", "Queue", "Quince", "Jaguar", "Orange"]
    rows = hide([word.upper() for word in words], (9, 9))
    assert list(read(draw_page(rows, words, font=wide_font(), cell=40)).words) == words
