"""Every printed word comes out as an entry, however it is set, and is checked against the grid."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from printed_pages import ROWS, WORDS, lines_of, needs_tesseract

from tools.letters.pages import draw_page
from wordsolver.reading.vision.agreement import Lines, plain
from wordsolver.reading.vision.entries import entries_of
from wordsolver.reading.vision.grids import find_grids
from wordsolver.reading.vision.levelling import phrases_around
from wordsolver.reading.vision.mending import PrintedEntry, checked, without_echoes
from wordsolver.reading.vision.phrases import find_phrases
from wordsolver.reading.vision.tesseract import OcrWord, read_lines

FONT = ImageFont.load_default(24)
STYLES = {
    "filled chips": {"chip": 70, "ink": 255},
    "outlined chips": {"outline": 0},
    "ticks in chips": {"chip": 215, "tick": True},
    "greyed": {"ink": 175},
    "struck out": {"strike": True},
    "struck out in chips": {"chip": 70, "ink": 255, "strike": True, "tick": True},
}


def draw_word(pen, x, y, word, ink=0, chip=None, outline=None, tick=False, strike=False):
    """Returns where the next one starts."""
    left = x + 14 + 34 * tick
    right = left + FONT.getlength(word)
    if (chip, outline) != (None, None):
        pen.rounded_rectangle((x, y - 20, right + 14, y + 20), 20, chip, outline, width=2)
    if tick:
        pen.line([(x + 16, y), (x + 23, y + 7), (x + 36, y - 8)], ink, 3)
    pen.text((left, y), word, ink, FONT, "lm")
    if strike:
        pen.line((left, y, right, y), ink, 2)
    return right + 24


@needs_tesseract
@pytest.mark.parametrize("style", STYLES)
def test_words_as_apps_set_them(style):
    page = Image.new("L", (800, 600), 255)
    page.paste(draw_page(ROWS, cell=40))
    for y, words in ((490, WORDS[:4]), (540, WORDS[4:])):
        x = 20
        for word in words:
            x = draw_word(ImageDraw.Draw(page), x, y, word, **STYLES[style])
    [grid] = find_grids(grey := np.asarray(page))
    phrases = phrases_around(grey, grid)
    read = zip(phrases, read_lines([phrase.picture for phrase in phrases], "Latin", None), strict=True)
    entries = [entry for phrase, words in read for entry in entries_of(phrase, words, Lines(grid))]
    assert sorted((plain(entry.text), entry.doubt) for entry in entries) == [
        (plain(word), "") for word in WORDS
    ]
    assert all(15 < entry.phrase.height < 23 for entry in entries)


def test_filled_chips_in_a_column():
    page = Image.new("L", (240, 400), 255)
    for n, word in enumerate(WORDS):
        draw_word(ImageDraw.Draw(page), 20, 40 + 46 * n, word, ink=255, chip=110)
    grey = np.asarray(page)
    phrases = find_phrases(grey, 8, 50, 14, np.ones_like(grey))
    assert all(30 < phrase.box.left < 40 for phrase in phrases)
    assert len(phrases) == len(WORDS)


def phrase_of(printed, blot=False):
    page = Image.new("L", (240, 120), 255)
    pen = ImageDraw.Draw(page)
    pen.text((50, 60), printed, 0, FONT, "lm")
    if blot:
        pen.line((20, 0, 64, 120), 0, 10)
    grey = np.asarray(page)
    [phrase] = find_phrases(grey, 8, 50, 16, np.ones_like(grey))
    return phrase


@pytest.mark.parametrize(
    ("read_as", "printed", "expected"),
    [
        ("Badgcr", "Badger", "Badger"),
        ("0TTER", "OTTER", "OTTER"),
        ("ADGER", "BADGER", "BADGER"),
        ("Badgcr", "Badgcr", "Badgcr"),
        ("BADGES", "BADGES", "BADGES"),
    ],
)
def test_the_grid_corrects_a_word_only_as_its_print_allows(read_as, printed, expected):
    assert (
        checked(PrintedEntry(read_as, phrase_of(printed), 70), lines_of(["BADGER", "OTTERX"]), True).text
        == expected
    )


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("ADGER", ("BADGER", "")),
        ("IETSEN", ("IETSEN", "ink beside it was not read")),
        ("OTTER", ("OTTER", "")),
    ],
)
def test_a_letter_under_other_ink_is_completed_or_doubted(printed, expected):
    lines = lines_of(["BADGERX", "FIETSEN", "OTTERXX"])
    entry = checked(PrintedEntry(printed, phrase_of(printed, blot=True), 95), lines, True)
    assert (entry.text, entry.doubt) == expected


@pytest.mark.parametrize(("confidence", "is_doubted"), [(96, False), (70, True)])
def test_an_absent_word_is_doubted_unless_it_is_clearly_read(confidence, is_doubted):
    entry = checked(
        PrintedEntry("KOALA", phrase_of("KOALA"), confidence), lines_of(["BADGER", "OTTERX"]), True
    )
    assert (entry.is_found, bool(entry.doubt)) == (False, is_doubted)


def test_an_entry_stays_whole_when_one_of_its_words_is_mended():
    phrase = phrase_of("Sea Lions")
    width = phrase.picture.shape[1]
    words = [OcrWord("Sea", 96, 0, width // 3), OcrWord("Llons", 92, width // 2, width)]
    entries = entries_of(phrase, words, lines_of(["SEALIONS", "OTTERXXX"]))
    assert [entry.text for entry in entries] == ["Sea Lions"]


def test_a_drawings_strokes_are_no_part_of_a_word():
    page = Image.new("L", (240, 120), 255)
    pen = ImageDraw.Draw(page)
    pen.text((50, 60), "plow", 0, FONT, "lm")
    pen.line((32, 30, 32, 66), 0, 2)
    pen.line((39, 36, 39, 70), 0, 2)
    grey = np.asarray(page)
    [phrase] = find_phrases(grey, 8, 50, 16, np.ones_like(grey))
    assert phrase.box.left >= 50


@pytest.mark.parametrize(("is_blurred", "expected"), [(True, "BADGER"), (False, "BAOGER")])
def test_blur_makes_more_letters_alike(is_blurred, expected):
    phrase = phrase_of("BAOGER")
    if is_blurred:
        phrase = phrase._replace(spans=[(phrase.spans[0][0], phrase.spans[-1][1])])
    assert checked(PrintedEntry("BAOGER", phrase, 92), lines_of(["BADGER", "OTTERX"]), True).text == expected


def test_a_struck_word_is_not_changed_past_knowing():
    phrase = phrase_of("bend")
    entry = PrintedEntry("bend", phrase._replace(struck=phrase.picture), 97)
    assert checked(entry, lines_of(["DOHOXX", "OTTERX"]), True).text == "bend"


def test_a_dotted_i_does_not_become_an_l():
    lines = lines_of(["COMLDA", "OTTERX"], {(0, 3): ("I", 0.001)})
    entry = checked(PrintedEntry("Comida", phrase_of("Comida"), 95), lines, True)
    assert (entry.text, bool(entry.doubt)) == ("Comida", True)


@pytest.mark.parametrize(
    ("read_as", "confidence", "expected"),
    [("OTTER'", 35, "OTTERS"), ("OTTER'", 95, "OTTER"), ("OTTER", 35, "OTTER")],
)
def test_half_a_last_letter_is_guessed_and_doubted(read_as, confidence, expected):
    phrase = phrase_of("OTTER")
    words = [OcrWord(read_as, confidence, 0, phrase.picture.shape[1])]
    [entry] = entries_of(phrase, words, lines_of(["BADGER", "OTTERS"]))
    assert (entry.text, bool(entry.doubt)) == (expected, expected == "OTTERS")


def test_a_guess_is_not_a_part_of_another_word():
    lines = lines_of(["BADGERS", "OTTERXX"])
    phrase = phrase_of("XXXXX")
    guess = checked(PrintedEntry("ADGEX", phrase, 40), lines, True)
    listed = checked(PrintedEntry("BADGERS", phrase_of("BADGERS"), 95), lines, True)
    assert [entry.text for entry in without_echoes([guess])] == ["ADGER"]
    assert [entry.text for entry in without_echoes([guess, listed])] == ["ADGEX", "BADGERS"]


def test_a_wide_space_parts_phrases_only_where_a_column_starts():
    page = Image.new("L", (500, 260), 255)
    pen = ImageDraw.Draw(page)
    second = 30 + FONT.getlength("SEA") + 22
    column = second + FONT.getlength("HORSE") + 22
    pen.text((second, 40), "HORSE", 0, FONT, "lm")
    for n, word in enumerate(["SEA", "BADGER", "HERON", "PUMA"]):
        pen.text((30, 40 + 50 * n), word, 0, FONT, "lm")
        pen.text((column, 40 + 50 * n), "MOLE", 0, FONT, "lm")
    grey = np.asarray(page)
    phrases = find_phrases(grey, 8, 50, 16, np.ones_like(grey))
    assert sorted(len(phrase.spans) for phrase in phrases if phrase.box.top < 50) == [4, 8]


@pytest.mark.parametrize("printed", ["HONEYDEW", "HONEYDEVY"])
def test_an_absent_word_is_read_as_it_is_printed(printed):
    entry = checked(PrintedEntry("HONEYDEVY", phrase_of(printed), 85), lines_of(["BADGER", "OTTERX"]), True)
    assert (entry.text, bool(entry.doubt)) == (printed, True)
