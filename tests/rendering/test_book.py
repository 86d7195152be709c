"""A PDF as a printer sees it, from outside: its sizes, margins, type and ink, and what it reads back as."""

import ctypes
import io
import itertools
import random
import re
import string
import zlib

import pypdfium2
import pypdfium2.raw as pdfium
import pytest

import wordsolver as ws
from wordsolver import feedback
from wordsolver.cli import main
from wordsolver.lines.directions import DIRECTIONS
from wordsolver.model.folding import Folding
from wordsolver.model.provenance import Made, Provenance, with_provenance
from wordsolver.rendering import fonts
from wordsolver.rendering.blocks import paragraph
from wordsolver.rendering.drawing import BLACK, Font

TITLES = [None, "Farm", "Words to find:", "1984", "Answer key", "The deep, dark and stormy sea, " * 3 + "II."]
PETS = ws.Puzzle(ws.Grid(["CATH", "DOGI", "EMU#"]), ("emu", "Dog", "cat"), "Pets")


def made(puzzle, directions=DIRECTIONS, message=None, folding=Folding()):  # noqa: B008
    provenance = Provenance(made=Made(folding, tuple(directions), message))
    return puzzle._replace(grid=with_provenance(puzzle.grid, provenance))


def random_puzzle(rng, side, count):
    rows = ["".join(rng.choices(string.ascii_uppercase, k=side)) for _ in range(side)]
    if rng.random() < 0.5:  # a shape, with a row that is all holes
        rows = ["#" * side, *("#" + row[1:-1] + "#" for row in rows[1:3]), *rows[3:]]
    lines = [row.strip("#") for row in rows[1:]]
    spans = [(line, at, at + n) for line in lines for n in (4, 5, 6) for at in range(len(line) - n + 1)]
    words = dict.fromkeys(line[start:stop] for line, start, stop in rng.sample(spans, min(count, len(spans))))
    return ws.Puzzle(ws.Grid(rows), tuple(words), rng.choice(TITLES))


@pytest.fixture
def saved(tmp_path):
    def saved(result, **page):
        ws.save(result, tmp_path / "book.pdf", **page)
        return (tmp_path / "book.pdf").read_bytes()

    return saved


def texts(data):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(data)]


def type_sizes(page):
    size, found = ctypes.c_float(), set()
    for each in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFTextObj_GetFontSize(each.raw, size)
        found.add(round(size.value * each.get_matrix().a, 2))
    return found


def inked(page):
    """The left, top, right and bottom of all that is printed, in points."""
    return page.render(grayscale=True).to_pil().point(lambda grey: 255 * (grey < 250)).getbbox()


def streams(data):
    return [zlib.decompress(each) for each in re.findall(rb"stream\n(x.*?)endstream", data, re.DOTALL)]


def essence(book):
    return [(each.grid, each.words, each.title, each.sure) for each in book]


@pytest.mark.parametrize("seed", range(8))
def test_a_random_book_suits_a_printer_and_reads_back(saved, seed):
    rng, large = random.Random(seed), bool(seed % 2)
    paper, size = rng.choice([("6x9", (432, 648)), ("8.5x11", (612, 792)), ("254 x 178mm", (720, 504.57))])
    book = [random_puzzle(rng, rng.randint(6, 12), rng.choice([3, 12, 120])) for _ in range(3)]
    book.append(book[0]._replace(words=book[0].words[:2]))  # the same grid again
    data = saved(book, paper=paper, margin="36pt", gutter=0.25, large_print=large, with_puzzles=True)
    assert essence(ws.read_puzzles(data)) == essence(book)
    for number, page in enumerate(pypdfium2.PdfDocument(data), 1):
        assert page.get_size() == pytest.approx(size, abs=0.01)
        assert min(type_sizes(page)) >= (16 if large else 7)
        left, top, right, bottom = inked(page)
        assert left >= 36 + 18 * (number % 2) - 1 and right <= size[0] - 54 + 18 * (number % 2) + 1
        assert top >= 35 and bottom <= size[1] - 35
    assert all(text.endswith(str(number)) for number, text in enumerate(texts(data), 1))


def test_grids_of_any_size_share_their_type_and_the_keys_share_a_page(saved):
    rng = random.Random(1)
    book = [random_puzzle(rng, side, 9)._replace(title=f"Side {side}") for side in (8, 15, 10, 12)]
    data = saved(book, paper="6x9", with_puzzles=True)
    *puzzles, keys = pypdfium2.PdfDocument(data)
    assert len(puzzles) == 4 and len({frozenset(type_sizes(page)) for page in puzzles}) == 1
    assert len(type_sizes(keys)) <= 4
    assert re.findall(r"Key to puzzle (\d) Side (\d+)", texts(data)[-1]) == list(
        zip("1234", ["8", "15", "10", "12"], strict=True)
    )


def test_black_ink_sets_no_other_colour_in_any_game(saved):
    results = [
        ws.find_words(PETS.grid, PETS.words),
        ws.find_snakes(PETS.grid, ["cod"]),
        ws.solve_boggle(PETS.grid, ["cod", "cow"], swaps=1),
        ws.solve_strands(["CAT", "GOD"], ["cat", "dog"]),
    ]
    for with_puzzles, ink in itertools.product((False, True), ("black", "colour")):
        data = saved(results, ink=ink, with_puzzles=with_puzzles)
        content = b"\n".join(each for each in streams(data) if b"BDC" in each)
        colours = set(re.findall(rb"\S+ (?:g|G|rg|RG|k|K|gs)\s", content))
        assert (colours <= {b"0 g\n", b"0 G\n", b"1 g\n"}) == (b"ExtGState" not in data) == (ink == "black")
        assert [each.grid for each in ws.read_puzzles(data)] == [*[PETS.grid] * 3, results[3].board]


def test_a_made_puzzle_has_true_instructions_a_sorted_list_and_its_message(saved):
    puzzle = PETS._replace(words=("ému", "Dog", "cat"))
    puzzle = made(puzzle, DIRECTIONS[:3:2], "Hi!", Folding(ignore_accents=True))
    front, back = texts(saved(puzzle, with_puzzles=True))
    assert "They run right or down. The leftover letters spell a message." in front
    assert front.endswith("cat Dog ému 1") and back.endswith("Message: Hi! 2")
    other = texts(saved(ws.find_words(puzzle.grid, ["cat", "tac", "cow"]), with_puzzles=True))
    assert "right, left or down." in other[0] and "Not found: cow" in other[1]
    assert "essage" not in "".join(other)


def test_a_board_comes_bare_and_its_key_has_the_words(saved):
    front, back = texts(saved(ws.solve_boggle("cat/xod", ["cat", "cod", "dot"]), with_puzzles=True))
    assert "3 or more letters" in front and "cod" not in front and "cat cod dot" in back


def test_a_list_on_a_page_of_its_own_faces_its_grid(saved):
    book = [random_puzzle(random.Random(n), 15, 30) for n in range(2)]
    pages = texts(saved(book, paper="6x9", large_print=True, with_puzzles=True))
    assert [n for n, text in enumerate(pages, 1) if ", continued" in text] == [3, 5]


def test_the_gutter_grows_with_the_pages(saved):
    def shift(count):
        pages = pypdfium2.PdfDocument(saved([ws.Grid(["ab"])] * count, paper="4x4", with_puzzles=True))
        return inked(pages[0])[2] - inked(pages[1])[2]

    assert (shift(2), shift(151)) == (9, 18)


def test_what_cannot_fit_is_refused_but_a_plain_key_shrinks_with_a_note(saved):
    puzzle = random_puzzle(random.Random(1), 40, 5)._replace(title="Big")
    with pytest.raises(ws.InputError, match=r"Big: a grid of 40 by 40 .* 16 pt") as caught:
        saved(puzzle, paper="6x9", large_print=True)
    assert [remedy.option for remedy in caught.value.remedies] == ["paper", "large_print"]
    with pytest.raises(ws.InputError, match="do not fit 12 to a page"):
        saved(puzzle, per_page=12, ink="black")
    with feedback.collecting() as notes:
        (page,) = pypdfium2.PdfDocument(saved([puzzle] * 2, paper="letter", per_page=12))
    assert [f"only {min(type_sizes(page)):.2g} pt" in note.message for note in notes] == [True]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ({"paper": "148x210"}, "millimetres"),
        ({"paper": "6x"}, "unknown paper"),
        ({"margin": 12}, "no unit is in inches"),
        ({"margin": -1}, "from 0 up"),
        ({"gutter": float("nan")}, "from 0 up"),
        ({"gutter": "3 em"}, "12mm"),
        ({"ink": "blue"}, "unknown ink"),
    ],
)
def test_a_senseless_option_is_refused(saved, page, message):
    with pytest.raises(ws.InputError, match=message):
        saved(PETS, **page)


def test_an_edited_page_is_read_as_it_is_printed(saved):
    puzzle = ws.Puzzle(ws.Grid(["CATH", "DOGI", "EMUS", "HENS"]), ("CAT", "DOG", "EMU", "HEN"), "Pets")
    document = pypdfium2.PdfDocument(saved(puzzle))
    page = document[0]
    letters = list(page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage()))
    (last,) = [each for each in letters if each.extract().strip() == "I"]
    pdfium.FPDFText_SetText(last.raw, (ctypes.c_ushort * 2)(ord("T"), 0))
    page.gen_content()
    document.save(edited := io.BytesIO())
    assert ws.read_puzzles(edited.getvalue())[0].grid[1, 3] == "T"


def test_books_that_were_joined_read_back(saved):
    books = [[random_puzzle(random.Random(seed), 8, 5)] for seed in (1, 2)]
    joined = pypdfium2.PdfDocument.new()
    for book in books:
        joined.import_pages(pypdfium2.PdfDocument(saved(book, with_puzzles=True)))
    joined.save(file := io.BytesIO())
    assert essence(ws.read_puzzles(file.getvalue())) == essence(books[0] + books[1])


def test_a_book_is_audited_in_the_language_that_it_was_made_in(saved, tmp_path):
    puzzle = ws.make_search(["Äpfel", "Straße", "Möhre", "grüne Bohne"], language="de", seed=1)
    assert essence(ws.read_puzzles(saved(puzzle, with_puzzles=True))) == essence([puzzle])
    assert [main(["audit", str(tmp_path / "book.pdf"), *more]) for more in ([], ["--language=fr"])] == [0, 1]


def test_small_type_on_a_poster_reads_back(saved):
    book = [random_puzzle(random.Random(1), 8, 9)._replace(words=("ill", "lit", "till"))]
    assert essence(ws.read_puzzles(saved(book, paper="40x60"))) == essence(book)


def test_arabic_with_vowel_marks_reads_back(saved):
    if not fonts.font_for("مُدَرِّسٌ", False):
        pytest.skip("no Arabic font is installed")
    book = [ws.Puzzle(ws.Grid([["مُ", "دَ", "رِّ", "سٌ"], list("سلام")]), ("مُدَرِّسٌ", "سلام"), "مُدَرِّسٌ (1)")]
    assert essence(ws.read_puzzles(saved(book, with_puzzles=True))) == essence(book)


def test_the_command_solves_what_it_read_and_audits_the_book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ws.save([PETS, PETS._replace(grid=ws.Grid(["EMUH", "CATI", "DOG#"]))], "pets.txt")
    assert (
        main(["read", "pets.txt", "--save", "a.pdf", "--with-puzzles", "--paper", "6x9", "--ink", "black"])
        == 0
    )
    assert main(["audit", "a.pdf"]) == 0
    assert main(["search", "a.pdf", "--leftover", "--save", "b.pdf", "--with-puzzles"]) == 0
    assert texts((tmp_path / "b.pdf").read_bytes())[-1].count("Leftover: HI") == 2


def test_a_paragraph_does_not_end_in_one_stray_word():
    text = "Find the words. They run right, down, diagonally down-right or up-right."
    first, last = (row.marks[0].drawing.width for row in paragraph(text, Font(10, BLACK), 340))
    assert last > first / 2


def test_a_boards_best_words_are_in_order_across_the_page(saved):
    solution = ws.solve_boggle("te/as", ["seat", "east", "eats", "teas", "sate", "tea", "sea", "set", "eat"])
    page = pypdfium2.PdfDocument(saved(solution)).get_page(0).get_textpage()

    def place(word):
        left, bottom, _, _ = page.get_charbox(
            page.search(word, match_whole_word=True).get_next()[0], loose=True
        )
        return -round(bottom), left

    assert sorted(solution.words, key=place) == solution.words


def test_a_bare_grid_is_not_called_a_word_search(saved):
    assert texts(saved(ws.Grid(["TE", "AS"])))[0].startswith("Puzzle")
