"""Games' screens and dice, drawn here and read back."""

import boards_drawn as drawn
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from wordsolver import Grid, read_puzzles
from wordsolver.reading.vision.tiles import read_board

BOARDS = [
    ("word-hunt", "# F A M # / I I G R S / T R # E D / N U T N O / # B L H #"),
    ("word-hunt", "S O # E T / R U E U R / # T I L # / P A C K Y / W E # J Q"),
    ("squaredle", "# # V # # / # S U N # / I T B O X / # M O Z # / # # D # #"),
    ("strands", "S W F O M L / J A R U I K / C A L E U D / E R T T K N / U S E R L E / L C O M U H"),
    ("spellcast", "U:GEM U I F I / O P:GEM L G Z:DW / R E I I L / O T D I:TL O / A:DL Q Y I O"),
    ("ruzzle", "O:DW S:TL E:TW S / S H E M:DL / A:DW Y A R:TW / T:TL N N S"),
    ("ruzzle", "Ä N G E / Ö L Ñ A / S T É R / K I M Ü"),
    ("word-blitz", "T:TW I:DL A:TL R / S S:DW P T:DL / R I Q:TL I / E I T D:DW"),
    ("wordament", "L U TH:9 A / K U|M:20 P R / DE-:12 N E:7 A / M O D -ING:12"),
]
DICE = "M W Z N / QU C U A / T L E G / R D H Y"


def texts(board):
    return [[cell.text for cell in row] for row in board.rows]


@pytest.mark.parametrize(("game", "board"), BOARDS)
def test_a_games_screen(game, board):
    picture = drawn.as_jpeg(drawn.screen(board, drawn.LOOKS[game]), 0.7)
    [puzzle] = read_puzzles(picture, rules=game)
    assert puzzle.grid == Grid(drawn.cells(board))
    assert len(puzzle.doubts) <= 1


def test_a_board_in_cyrillic():
    board = "Д А Ю З / Ц Ф Ы Л / Г Б Я И / Ж О Ш Э"
    try:
        image = drawn.screen(board, drawn.LOOKS["ruzzle"], "DejaVuSans-Bold.ttf")
    except OSError:
        pytest.skip("this needs the font DejaVu Sans")
    assert texts(read_board(np.asarray(image))) == drawn.cells(board)


def test_bonuses_and_places_with_no_game_named():
    game, board = BOARDS[5]
    read = read_board(np.asarray(drawn.screen(board, drawn.LOOKS[game])))
    assert texts(read) == drawn.cells(board)
    expected = [[drawn.centre(row, col) for col in range(4)] for row in range(4)]
    assert np.abs(np.subtract(read.centres, expected)).max() < drawn.PITCH / 10


def test_dice_turned_any_way():
    photo = drawn.photographed(drawn.dice(DICE))
    assert texts(read_board(np.asarray(photo))) == drawn.cells(DICE)


@pytest.mark.parametrize("cover", ["#333333", "#e0e0e0"])
def test_a_letter_that_is_hidden_is_a_doubt(cover):
    image = drawn.screen("S B O R / A E N E / E E A T / T G D O", drawn.LOOKS["squaredle"])
    ImageDraw.Draw(image).circle(drawn.centre(1, 2), 0.28 * drawn.PITCH, cover)
    rows = read_board(np.asarray(image), "squaredle").rows
    assert [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.others] == [(1, 2)]


def test_what_is_not_a_board():
    plain = np.asarray(drawn.screen("S B O R / A E N E / E E A T / T G D O", drawn.LOOKS["strands"]))
    assert read_board(plain) is None
    signs = drawn.screen("% & @ ? / ¶ § % & / @ ? ¶ § / & % ? @", drawn.LOOKS["ruzzle"])
    noise = np.random.default_rng(0).integers(0, 256, (300, 300, 3), np.uint8)
    for picture in (signs, noise, Image.new("RGB", (500, 500)), Image.new("RGB", (1, 900))):
        assert read_board(np.asarray(picture), "ruzzle") is None


def test_a_mark_on_the_tile_above_is_no_accent():
    image = drawn.screen("V A B P / L C T S / V E O R / L O Z Y", drawn.LOOKS["ruzzle"])
    x, y = drawn.centre(1.46, 2)
    ImageDraw.Draw(image).line((x + 4, y - 4, x - 4, y + 4), "black", 5)
    assert texts(read_board(np.asarray(image)))[2][2] == "O"


def test_two_letters_that_no_game_prints_are_a_doubt():
    image = drawn.screen("V A B P / L C T S / U E VV R / L O Z Y", drawn.LOOKS["word-hunt"])
    assert read_board(np.asarray(image), "word-hunt").rows[2][2].others


def test_glare_on_half_of_a_letter():
    board = "M W Z N / S C U A / T L E G / R D H Y"
    pixels = np.array(drawn.dice(board, ink="#00687a"))
    x, y = map(round, drawn.centre(2, 2))
    half = pixels[y - drawn.PITCH // 3 : y, x - drawn.PITCH // 3 : x + drawn.PITCH // 3]
    half[half[..., 0] < 120] = (175, 225, 240)
    assert texts(read_board(pixels)) == drawn.cells(board)


@pytest.mark.parametrize("small", [0.42, 0.46, 0.5])
def test_a_q_that_is_much_taller_than_its_u(small):
    image = drawn.screen("# L P A / S R R O / A T D U / I E A H", drawn.LOOKS["strands"], drawn.PLAIN)
    pen, (x, y) = ImageDraw.Draw(image), drawn.centre(0.16, 0)
    pen.text((x, y), "Q", "#222222", ImageFont.truetype(drawn.PLAIN, 0.48 * drawn.PITCH), "rs")
    pen.text((x, y), "u", "#222222", ImageFont.truetype(drawn.PLAIN, small * drawn.PITCH), "ls")
    assert texts(read_board(np.asarray(image), "classic"))[0][0] == "QU"
