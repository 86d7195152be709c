"""PDFs that are set as text."""

import pytest
from pdf_drawing import WORDS, Drawing, letters
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from wordsolver import InputError, LimitError, feedback, limits, read_puzzles
from wordsolver.reading.sources import pdf


def grids(book):
    return [list(puzzle.grid) for puzzle in book]


def texts(puzzle):
    return list(puzzle.words)


@pytest.mark.parametrize("centred", [True, False])
@pytest.mark.parametrize("font", ["Helvetica-Bold", "Times-Roman", "Courier"])
@pytest.mark.parametrize("pitch", [12, 20, 50])
def test_a_grid_with_a_title_and_a_list_on_the_same_lines(pitch, font, centred):
    rows = letters(words=["AWWMB"])
    drawing = Drawing().text("River life", 60, 70, 18).grid(rows, pitch=pitch, font=font, centred=centred)
    [puzzle] = drawing.column(["SEA LION", *WORDS], 65 + 9 * pitch, 100, pitch).read()
    assert (grids([puzzle]), puzzle.title, texts(puzzle)) == ([rows], "River life", ["SEA LION", *WORDS])


@pytest.mark.parametrize("x", range(60, 80, 4))
def test_a_title_and_a_page_number_in_step_with_the_grid_are_not_rows(x):
    rows = letters()
    [puzzle] = Drawing().text("A DAY OUT 1", x, 80).grid(rows).text("7", x + 40, 260).read()
    assert (grids([puzzle]), puzzle.title) == ([rows], "A DAY OUT 1")


@pytest.mark.parametrize(("font", "gap"), [("Helvetica", " "), ("Times-Roman", ""), ("Courier", "")])
def test_a_grid_typed_as_lines(font, gap):
    rows = letters(10, 10)
    drawing = Drawing().column(map(gap.join, rows), 60, 100, font=font).column(WORDS, 60, 280, font=font)
    [puzzle] = drawing.read()
    assert (grids([puzzle]), texts(puzzle)) == ([rows], WORDS)


def test_words_of_one_length_stay_a_list():
    rows, words = letters(), ["OTTER", "HERON", "STOAT", "CAMEL", "TAPIR"]
    [puzzle] = Drawing().grid(rows).column(words, 60, 300).read()
    assert (grids([puzzle]), texts(puzzle)) == ([rows], words)


def test_holes_islands_accents_and_wide_cells():
    rows = letters(9, 9, alphabet="AÉÑÜß7")
    for r in range(9):
        for c in range(9):
            if max(abs(r - 4), abs(c - 4)) == 1 or r + c < 2:
                rows[r][c] = ""
    rows[8][0] = rows[1][5] = "Qu"
    assert grids(Drawing().grid(rows).read()) == [rows]


def test_numbered_rows_and_lettered_columns_are_dropped():
    rows = letters(11, 9)
    labelled = [["", *"ABCDEFGHI"], *([str(r + 1), *row] for r, row in enumerate(rows))]
    assert grids(Drawing().grid(labelled).read()) == [rows]


@pytest.mark.parametrize(
    ("font", "alphabet"),
    [
        ("HeiseiMin-W3", "あいうえおかきく"),
        ("STSong-Light", "山功成到马木意火"),
        ("HYSMyeongJo-Medium", "가나다라마바사아"),
    ],
)
def test_a_script_whose_font_is_not_in_the_file(font, alphabet):
    """Whether or not this computer has a font for it."""
    pdfmetrics.registerFont(UnicodeCIDFont(font))
    rows = letters(alphabet=alphabet)
    words = ["".join(row[:4]) for row in rows[:3]]
    drawing = Drawing().grid(rows, font=font).column(words, 60, 300, font=font)
    [puzzle] = drawing.grid(letters(seed=1, alphabet=alphabet), y=450, font=font, mode=3).read()
    assert (grids([puzzle]), texts(puzzle)) == ([rows], words)


def test_a_font_that_is_not_in_the_file_and_names_no_letter_is_named():
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    data = Drawing().grid(letters(alphabet="あいうえお"), font="HeiseiMin-W3").data()
    changes = {b"UniJIS-UCS2-H": b"Identity-H   ", b"Japan1": b"Other1", b"HeiseiMin": b"NoSuchFnt"}
    for name, other in changes.items():
        data = data.replace(name, other)
    with pytest.raises(InputError, match="the font NoSuchFnt-W3, which is not in the file"):
        read_puzzles(data)


@pytest.mark.parametrize("page_turn", [0, 90, 180, 270])
@pytest.mark.parametrize("text_turn", [0, 90, 180])
def test_turned_pages_and_turned_text(page_turn, text_turn):
    rows, drawing = letters(), Drawing()
    drawing.canvas.setPageRotation(page_turn)
    drawing.canvas.translate(300, 300)
    drawing.canvas.rotate(text_turn)
    drawing.canvas.translate(-250, -600)
    [puzzle] = drawing.grid(rows).column(WORDS, 60, 280).read()
    assert (grids([puzzle]), texts(puzzle)) == ([rows], WORDS)


def test_letters_drawn_twice_for_boldness_count_once():
    rows = letters()
    assert grids(Drawing().grid(rows).grid(rows, x=60.4).read()) == [rows]


@pytest.mark.parametrize("last", [WORDS, ["BREAD", "CHEESE", "SOUP"]])
def test_each_grid_of_a_page_gets_its_own_list(last):
    lists = [WORDS, ["TULIP", "DAISY", "POPPY", "IRIS"], last]
    all_rows = [letters(seed=seed, words=words) for seed, words in enumerate(lists)]
    drawing = Drawing()
    for rows, words, x, y in zip(all_rows, lists, (60, 330, 60), (100, 100, 380), strict=True):
        drawing.text(f"At {x} {y}", x, y - 22, 14).grid(rows, x, y).column(words, x, y + 170)
    puzzles = drawing.read()
    assert grids(puzzles) == all_rows
    assert list(map(texts, puzzles)) == lists
    assert [puzzle.title for puzzle in puzzles] == ["At 60 100", "At 330 100", "At 60 380"]


@pytest.mark.parametrize("list_first", [True, False])
def test_a_list_on_the_page_beside(list_first):
    lists, drawing = [WORDS, ["TULIP", "DAISY", "POPPY"]], Drawing()
    for seed, words in enumerate(lists):
        if list_first:
            drawing.column(words, 60, 100).page()
        drawing.grid(letters(seed=seed, words=words)).page()
        if not list_first:
            drawing.column(words, 60, 100).page()
    assert list(map(texts, drawing.read())) == lists


@pytest.mark.parametrize("columns", [1, 3])
def test_a_list_on_its_own_page_is_taken_whole(columns):
    words = ["OTTER", "HERON", "STOAT", "CAMEL", "TAPIR", "BADGER", "CAT", "DOG", "ELK"]
    drawing, size = Drawing().grid(letters(15, 15, words=words)).page(), 9 // columns
    for at in range(columns):
        drawing.column(words[at * size : (at + 1) * size], 60 + 150 * at, 100)
    assert list(map(texts, drawing.read())) == [words]


@pytest.mark.parametrize("cut", [5, 8])
def test_a_grid_cut_by_a_page_break(cut):
    rows = letters(9, 9, words=WORDS)
    [puzzle] = Drawing().grid(rows[:cut], y=600).page().grid(rows[cut:], y=50).column(WORDS, 60, 200).read()
    assert (grids([puzzle]), texts(puzzle)) == ([rows], WORDS)


def test_a_book_gives_its_puzzles_without_their_keys_and_shows_progress():
    book, drawing = [letters(seed=seed) for seed in range(4)], Drawing()
    drawing.text("My Puzzle Book", 200, 300, 30).page()
    for rows in book:
        drawing.text("Mixtures and Solutions", 60, 70, 16).grid(rows).page()
    drawing.text("Puzzle 1: answers", 60, 70, 16).grid(book[0]).page()
    drawing.grid([row[:5] + ["-"] * 4 for row in book[1]]).page()
    drawing.text("Solutions", 200, 300, 30).page().grid(book[2]).grid(book[3], x=330)

    class Listener(feedback.Listener):
        def progress(self, task, done, total):
            steps.append((done, total))

    steps = []
    token = feedback.listener.set(Listener())
    puzzles = drawing.read()
    feedback.listener.reset(token)
    assert grids(puzzles) == book
    assert "skipped 4 answer keys" in puzzles[0].notes[0].message
    assert steps == [(done, 9) for done in range(1, 10)]


def test_a_file_of_keys_alone_is_read():
    book = [letters(seed=seed) for seed in range(2)]
    drawing = Drawing()
    for rows in book:
        drawing.text("Answer key", 60, 70, 16).grid(rows).page()
    assert grids(drawing.read()) == book


@pytest.mark.parametrize("hiding", ["invisible", "white", "covered", "off the page"])
def test_text_that_does_not_show_is_not_read(hiding):
    shown, drawing = letters(seed=1), Drawing()
    drawing.canvas.setFillGray(float(hiding == "white"))
    drawing.grid(letters(), x=700 if hiding == "off the page" else 60, mode=3 if hiding == "invisible" else 0)
    if hiding == "covered":
        drawing.canvas.rect(0, 500, 600, 300, fill=True)
    drawing.canvas.setFillGray(0)
    assert grids(drawing.grid(shown, y=400, mode=0).read()) == [shown]


def test_text_at_an_impossible_place_is_ignored():
    rows, drawing = letters(), Drawing()
    drawing.grid(rows).canvas.addLiteral(f"{10**38}.0 0 0 {10**38}.0 0 0 cm")
    assert grids(drawing.text("far", 60, 100).read()) == [rows]


def test_a_file_of_words_alone():
    [puzzle] = read_puzzles(Drawing().grid(letters()).data(), Drawing().column(WORDS, 60, 100).data())
    assert texts(puzzle) == WORDS


def test_files_that_cannot_be_read():
    with pytest.raises(InputError, match="locked with a password"):
        Drawing(encrypt="secret").grid(letters()).read()
    with pytest.raises(InputError, match="damaged"):
        read_puzzles(Drawing().grid(letters()).data()[:300])
    with pytest.raises(InputError, match="holds no grid of letters"):
        Drawing().column(WORDS, 60, 100).read()


def test_limits_are_checked_before_the_work(monkeypatch):
    huge = Drawing()
    huge.canvas.addLiteral("BI /W 30000 /H 30000 /BPC 1 /CS /G /F /AHx ID 00> EI")
    with pytest.raises(LimitError, match="900,000,000 pixels"):
        huge.read()
    monkeypatch.setattr(limits, "MAX_PAGE_CHARACTERS", 50)
    with pytest.raises(LimitError, match="characters"):
        Drawing().grid(letters()).read()
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    monkeypatch.delattr(pdf, "add_pages")
    with pytest.raises(LimitError, match="3 pages"):
        Drawing().page().page().page().read()
