"""A grid that may not have been read whole is not sure, and says where to look."""

import pytest
from PIL import Image, ImageDraw
from printed_pages import lines_of, read, rows_of

from tools.letters.pages import draw_page, hide

ROWS = hide([], (10, 10), filler="ABCDEFGHKLMNOPRSTUVW")


def unsure_note(page):
    puzzle = read(page)
    assert not puzzle.sure
    return next(note.message for note in puzzle.notes if note.kind == "unsure")


@pytest.mark.parametrize("bottom", [300, 312], ids=["between rows", "through a row"])
def test_rows_cut_off_by_the_pictures_edge(bottom):
    assert "below row" in unsure_note(draw_page(ROWS, cell=30).crop((0, 0, 360, bottom)))


@pytest.mark.parametrize(
    ("box", "colour", "where"),
    [
        ((0, 270, 360, 330), "red", "seems to go on below row 7"),
        ((30, 330, 240, 360), "white", "near row 9, column 8"),
        ((30, 150, 90, 240), "white", "gap at row 4, column 1"),
    ],
    ids=["a banner", "most of a row rubbed out", "glare"],
)
def test_hidden_cells(box, colour, where):
    page = draw_page(ROWS, cell=30)
    ImageDraw.Draw(page).rectangle(box, colour)
    assert where in unsure_note(page)


def test_a_picture_cropped_to_its_grid_is_sure():
    puzzle = read(draw_page(ROWS[:9], cell=30).crop((30, 60, 330, 330)))
    assert (rows_of(puzzle), puzzle.sure) == (ROWS[:9], True)


def test_a_margin_that_would_show_more_letters_is_no_cut():
    puzzle = read(draw_page(ROWS[:9], cell=30).crop((18, 0, 360, 360)))
    assert (rows_of(puzzle), puzzle.sure) == (ROWS[:9], True)


def test_a_second_grid():
    page = Image.new("RGB", (660, 390), "white")
    page.paste(draw_page(ROWS, cell=30))
    page.paste(draw_page([row[:6] for row in ROWS[:6]], cell=26), (440, 17))
    assert "more than one grid" in unsure_note(page)


def test_a_word_that_runs_off_the_grid():
    lines = lines_of(["XBADG", "OTTER"])
    assert (lines.may_hide("BADGER"), lines.may_hide("OTTEY")) == (True, False)
