import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps
from printed_pages import ROWS, read, rows_of, saved, wide_font

from tools.letters.pages import draw_page, hide, photograph
from wordsolver import InputError
from wordsolver.reading.puzzles import load_puzzles
from wordsolver.reading.vision.lattice import find_lattices


@pytest.mark.parametrize(
    "style", [{"ruled": True}, {"colours": ("white", "navy")}, {"cell": 18, "letter": 0.8}], ids=str
)
def test_a_screenshot(style):
    puzzle = read(draw_page(ROWS, **{"cell": 30} | style))
    assert (rows_of(puzzle), puzzle.doubts) == (ROWS, ())


@pytest.mark.parametrize("turn", [0, 25, 90, 180])
def test_a_photo_at_any_turn(turn):
    photo = photograph(draw_page(ROWS), seed=turn, size=(600, 600), harshness=1.3)
    assert rows_of(read(photo.rotate(turn, Image.Resampling.BICUBIC, expand=True))) == ROWS


@pytest.mark.parametrize(
    "letters",
    [
        "abcdefghijklmnopqrstuvwxyz",
        "AEINOURSTLÑÉÜÇÅ",
        "0123456789",
        "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
        "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
    ],
)
def test_alphabets(letters):
    rows = hide([], (9, 9), filler=letters)
    assert rows_of(read(draw_page(rows, font=wide_font(), cell=34))) == [row.upper() for row in rows]


def test_a_shaped_grid_keeps_its_holes():
    full = hide([], (11, 11), filler="ABCDEFGHKLMNOPRSTUVW")
    rows = [row[abs(n - 5) : 11 - abs(n - 5)].center(11) for n, row in enumerate(full)]
    assert rows_of(read(draw_page(rows, cell=30))) == rows


def test_a_shape_keeps_its_stem():
    shape = [
        "   ###     ",
        "     # ### ",
        "     ##### ",
        "     #     ",
        " ### # ### ",
        *["#" * 11] * 4,
        "  #######  ",
    ]
    full = hide([], (10, 11), filler="ABCDEFGHKLMNOPRSTUVW")
    rows = [
        "".join(a if b == "#" else b for a, b in zip(*each, strict=True))
        for each in zip(full, shape, strict=True)
    ]
    assert rows_of(read(draw_page(rows, cell=30))) == rows


def test_found_letters_on_dark_discs():
    page = draw_page(ROWS, cell=30)
    discs = Image.new("1", page.size)
    for row, col in ((n, m) for n in range(9) for m in (n, 10 - n)):
        ImageDraw.Draw(discs).ellipse((31 + 30 * col, 61 + 30 * row, 59 + 30 * col, 89 + 30 * row), 1)
    page.paste(ImageOps.invert(page), mask=discs)
    assert rows_of(read(page)) == ROWS


def test_yellow_letters_among_black():
    page = np.array(draw_page(ROWS, cell=30))
    page[:, 90:180, :2] = 255
    assert rows_of(read(Image.fromarray(page))) == ROWS


def test_labels_of_rows_and_columns_are_not_cells():
    labelled = [" ABCDEFGHIJK", *(f"{n}{row}" for n, row in enumerate(ROWS, 1))]
    assert rows_of(read(draw_page(labelled, cell=30))) == ROWS


def test_rows_typed_in_a_proportional_face():
    page = Image.new("RGB", (400, 360), "white")
    text = "\n".join(" ".join(row) for row in ROWS)
    ImageDraw.Draw(page).multiline_text((30, 20), text, "black", ImageFont.load_default(26), spacing=10)
    assert rows_of(read(page)) == ROWS


def test_a_blotted_cell_is_a_doubt_with_alternatives():
    page = draw_page(ROWS, cell=30)
    ImageDraw.Draw(page).ellipse((156, 155, 174, 175), "black")
    [doubt] = read(page).doubts
    assert (doubt.row, doubt.col) == (3, 4)
    assert doubt.others


def test_the_placement_is_on_the_upright_picture():
    page = draw_page(ROWS, cell=30)
    [loaded] = load_puzzles(saved(page.rotate(90, expand=True)))
    assert loaded.placement.picture().tobytes() == page.tobytes()
    rows, cols = np.indices((9, 11))
    assert np.allclose(loaded.placement.centres, np.dstack([cols + 1.5, rows + 2.5]) * 30, atol=3)


def test_running_text_is_no_grid():
    page = Image.new("RGB", (420, 260), "white")
    lines = [
        "Dear Sam, thank you for the book",
        "of puzzles. We did the first six",
        "on the train, and lost",
    ] * 3
    ImageDraw.Draw(page).multiline_text((20, 20), "\n".join(lines), "black", ImageFont.load_default(20))
    with pytest.raises(InputError, match="no grid of letters was found"):
        read(page)


@pytest.mark.parametrize("size", [(1, 1), (900, 3), (200, 200)])
def test_a_blank_picture_is_no_grid(size):
    with pytest.raises(InputError, match="no grid of letters was found"):
        read(Image.new("RGB", size, "white"))


def test_an_unknown_script_is_refused():
    rows = hide([], (8, 8), filler="אבגדהוזחטיכלמנסעפצקרשת")
    with pytest.raises(InputError, match="script that is not known"):
        read(draw_page(rows, font=wide_font(), cell=30))


def test_a_lattice_is_found_on_a_bent_page_among_clutter():
    rows, cols = np.indices((12, 15)).reshape(2, -1)
    points = np.stack(
        [100 + 30 * cols + 0.4 * cols**2 + 4 * rows, 80 + 34 * rows + 0.2 * (cols - 5) ** 2], axis=1
    )
    clutter = np.random.default_rng(0).uniform((0, 620), (800, 900), (60, 2))
    lattice = find_lattices(np.vstack([points, clutter]), np.full(240, 18))[0]
    assert lattice.members == {cell: n for n, cell in enumerate(np.ndindex(12, 15))}
    assert np.allclose(lattice.place(rows, cols), points @ [1, 1j], atol=1)


def test_a_sentence_under_a_shape_is_no_row_of_it():
    full = hide([], (12, 16), filler="ABCDEFGHKLMNOPRSTUVW")
    rows = [row[:3] + " " * 10 + row[-3:] for row in full[:2]] + list(full[2:])
    page = draw_page(rows, cell=30)
    sentence = "Find all the words of the list, in any way you like"
    ImageDraw.Draw(page).text((270, 435), sentence, "black", ImageFont.load_default(20), "mm")
    assert rows_of(read(page)) == rows


@pytest.mark.parametrize(("ink", "pen"), [("black", "red"), ("#d9772b", "#302040")])
def test_a_pen_of_another_colour_is_no_part_of_a_letter(ink, pen):
    rows = [*ROWS[:4], ROWS[4][:5] + "O" + ROWS[4][6:], *ROWS[5:]]
    page = draw_page(rows, cell=40, colours=(ink, "white"))
    x, y = 6.5 * 40, 6.5 * 40
    ImageDraw.Draw(page).line((x + 1, y + 3, x + 10, y + 12), pen, 3)
    assert rows_of(read(page.convert("L"))) != rows
    assert rows_of(read(page)) == rows


def test_a_wide_cells_frame_is_not_a_second_letter():
    rows = ["DUQZP", "HCAFQ", "PKZAS", "DMCTD", "PXQEA"]
    page = Image.new("RGB", (1100, 500), "white")
    pen, edges = ImageDraw.Draw(page), [100, 270, 476, 646, 818, 990]
    for row, col in np.ndindex(5, 5):
        left, right, top = edges[col], edges[col + 1] - 5, 80 + 66 * row
        pen.rectangle((left, top, right, top + 61), outline="black")
        pen.text(((left + right) / 2, top + 31), rows[row][col], "black", ImageFont.load_default(52), "mm")
    assert rows_of(read(page)) == rows
