import json
from pathlib import Path

import pypdfium2
import pytest
from document_files import docx, inline_rows, xlsx

import wordsolver as ws

LISTS = {
    "1-farm_animals.txt": "cow\npig\nguinea fowl\ngoose\nsheep\ndonkey\n",
    "2.txt": "Title: At sea\nMessage: Ahoy there, matey!\n\nanchor\nsail\nmast\nrudder\nkeel\ndeck\n",
    "10 trees.md": "# Tall trees\n\n- oak\n- elm\n- birch\n- willow\n",
}


@pytest.fixture
def lists(folder):
    (folder / "lists").mkdir()
    for name, text in LISTS.items():
        (folder / "lists" / name).write_text(text)
    return folder / "lists"


def made(run, line, *more, **options):
    status, out, _ = run(f"make search {line} --format json", *more, **options)
    assert status == 0
    return json.loads(out)["puzzles"]


def test_a_folder_makes_a_book_that_reads_back(run, lists):
    (lists / "README.md").write_text("These are my lists")
    (lists / "cover.png").write_bytes(b"")
    line = "make search lists --seed 1 --save book.pdf --save book.json --paper 6x9 --ink black"
    status, out, err = run(line)
    assert (status, err) == (0, "lists: these were not taken for word lists: 'cover.png', 'README.md'\n")
    printed = [each[:3] for each in ws.read_puzzles(out.encode())]
    assert [title for _, _, title in printed] == ["Farm animals", "At sea", "Tall trees"]
    assert printed[0][1] == tuple(LISTS["1-farm_animals.txt"].splitlines())
    for name in "book.pdf", "book.json":
        assert [each[:3] for each in ws.read_puzzles(name)] == printed
        assert run(f"audit {name} --rude").status == 0
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("book.pdf")]
    assert [number for number, text in enumerate(pages) if "Ahoy there, matey!" in text] > [2]


def test_the_json_has_the_key(run, lists):
    (puzzle,) = made(run, "lists/2.txt --seed 1 --level easy")
    assert (puzzle["message"], puzzle["directions"]) == (
        "Ahoy there, matey!",
        ["horizontal_right", "vertical_down"],
    )
    assert [each["word"] for each in puzzle["answers"]] == puzzle["words"]
    for each in puzzle["answers"]:
        assert puzzle["grid"][each["row"] - 1][each["col"] - 1] == each["word"][0].upper()


def test_a_puzzle_stays_the_same_when_lists_are_added_and_a_repeated_list_differs(run, lists):
    (alone,) = made(run, "lists/2.txt --seed 1")
    assert alone == made(run, "lists --seed 1")[1]
    first, second = made(run, "lists/2.txt lists/2.txt --seed 1")
    assert alone == first != second


@pytest.mark.parametrize(
    ("text", "more", "title", "words", "says"),
    [
        ("cat, dog, polar bear", "", None, ["cat", "dog", "polar bear"], ""),
        ("\ufeffTITLE:\tPets\r\nWords:\r\n1. cat\r\n2. dog\r\n", "", "Pets", ["cat", "dog"], ""),
        ("Pets\n\ncat\ndog\n", "", "Pets", ["cat", "dog"], "took 'Pets' for the title"),
        ("Word\ncat\ndog\n", "", None, ["cat", "dog"], "took 'Word' for a heading"),
        ("cat\n\ndog\n\nemu\n", "", None, ["cat", "dog", "emu"], ""),
        ("title\nmessage\nspangram\n", "", None, ["title", "message", "spangram"], ""),
        ("**Theme:** Pets\ncat\ndog\n", "", "Pets", ["cat", "dog"], ""),
        ('"Title: ""Pets"", too",\ncat,\ndog,\n', "", '"Pets", too', ["cat", "dog"], ""),
        ('Title: My "pets"\ncat\ndog\n', "", 'My "pets"', ["cat", "dog"], ""),
        ("Title,Pets\ncat,\ndog,\n", "", "Pets", ["cat", "dog"], "took 'Pets' for the title"),
        ("title\tpage\tindex\n", "", None, ["title", "page", "index"], ""),
        ('{"title": "Pets", "words": ["cat", "dog"]}', "", "Pets", ["cat", "dog"], ""),
        ("cat dog emu\nhen owl pig\n", "", None, ["cat dog emu", "hen owl pig"], "use --layout words"),
        ("cat dog emu\nhen owl\n", "--layout words", None, ["cat", "dog", "emu", "hen", "owl"], ""),
        ("cat\ndog\n", "--word emu --title Pets", "Pets", ["cat", "dog", "emu"], ""),
        ("ox\ncat\ndog\n", "--min-length 3", None, ["cat", "dog"], ""),
    ],
)
def test_lists_as_people_write_them(run, text, more, title, words, says):
    status, out, err = run(f"make search - --format json {more}", stdin=text.encode())
    (puzzle,) = json.loads(out)["puzzles"]
    assert (status, puzzle["title"], puzzle["words"]) == (0, title, words)
    assert says in err if says else not err


def test_a_document_or_a_workbook_has_a_title_and_a_message_too(run):
    lines = ["Title: Pets", "Message: Well done", "cat", "polar bear"]
    Path("a.docx").write_bytes(docx("".join(f"<p><r><t>{line}</t></r></p>" for line in lines)))
    Path("b.xlsx").write_bytes(xlsx(inline_rows([[line] for line in lines])))
    for puzzle in made(run, "a.docx b.xlsx --seed 1"):
        assert (puzzle["title"], puzzle["message"], puzzle["words"]) == ("Pets", "Well done", lines[2:])


def test_an_included_word_that_is_too_short_to_count_is_noted(run):
    assert "use --min-length 2" in run("make board --common --include ox").err


def test_a_grid_with_digits_is_printed_as_text_that_reads_back(run):
    out = run("make search 1984 Heidi --seed 0", "Apollo 11", "Route 66", "The Who").out
    assert not out.startswith("{")
    assert ws.read_puzzles(b"C A T S\nT 6 4 H\nD O G S\nE M U S\n")[0].grid[1, 0] == "T"


def test_typed_words_and_words_from_the_bundled_list(run):
    assert made(run, "cat dog", "polar bear")[0]["words"] == ["cat", "dog", "polar bear"]
    words = made(run, "--count 9 --common --min-length 5 --max-length 6")[0]["words"]
    assert (len(words), {len(word) for word in words} - {5, 6}) == (9, set())


@pytest.mark.parametrize(
    "drawing",
    [".xx.\nxxxx\n.xx.\n", " ##\n####\n ##\n", "# X X #\nX X X X\n# X X #", "0,1,1,0\n1,1,1,1\n0,1,1,0"],
)
def test_a_shape_is_drawn_in_a_file(run, drawing):
    Path("shape.txt").write_text(drawing)
    grid = made(run, "frog ox --shape shape.txt")[0]["grid"]
    assert ["".join(".x"[face != "#"] for face in row) for row in grid] == [".xx.", "xxxx", ".xx."]


def test_every_refused_list_is_named_and_nothing_is_saved(run, lists):
    status, out, err = run("make search lists --shape 5x5 --save book.pdf")
    assert (status, out, Path("book.pdf").exists()) == (2, "", False)
    assert [name for name in LISTS if name not in err] == []
    assert "'guinea fowl' needs 10 cells, and the longest line has 5; drop the word; use --shape 10x10" in err


def test_a_list_in_the_folder_is_never_overwritten(run, lists):
    assert "is an input" in run("make search lists --save lists/2.txt").err
    assert (lists / "2.txt").read_text() == LISTS["2.txt"]


def test_what_is_forbidden(run):
    Path("mine.txt").write_text("lass\n")

    def refused(options):
        return run(f"make board --common --include class {options}").status == 2

    assert "use --allow" in run("make board --include class").err
    assert [refused(each) for each in ("", "--forbid mine.txt", "--forbid list.txt --rude")] == [True] * 3
    assert [refused(each) for each in ("--no-rude", "--allow ass", "--forbid list.txt")] == [False] * 3
    assert "use --rude" in run("make board --forbid list.txt").err


def test_levels_in_every_format(run):
    line = "make board --count 3 --seed 2027 --common --min-words 50 --include zzyzx"
    status, out, err = run(line, "--save", "year.json", "--save", "year.csv")
    boards, levels = out.splitlines(), json.loads(Path("year.json").read_text())["puzzles"]
    assert (status, len(set(boards)), err) == (0, 3, "The word list lacks 'zzyzx', so it is added.\n")
    assert run(line.replace("--count 3", "")).out == boards[0] + "\n"
    for board, level, row in zip(boards, levels, Path("year.csv").read_text().splitlines()[1:], strict=True):
        assert ws.Grid(level["board"]) == ws.Grid(board)
        assert row == f"{board},{len(level['words'])},{level['score']}"
        assert [each["word"] for each in level["words"] if not {"rank", "path"} <= set(each)] == ["zzyzx"]
        assert [cell["uses"] > 0 for cell in level["counts"]] == [True] * 16


def test_a_game_gives_its_own_shape(run):
    assert ws.Grid(run("make board --game big").out).shape == (5, 5)


def test_strands_from_lists(run):
    Path("fruit.txt").write_text("Title: Pick one\nSpangram: orchards\npear\nplum\nlime\n")
    status, out, _ = run("make strands fruit.txt --shape 5x4 --count 2 --seed 1 --format json --save two.pdf")
    first, second = json.loads(out)["puzzles"]
    assert (status, first["title"], first["spangram"], second["spangram"]) == (
        0,
        "Pick one",
        "orchards",
        "orchards",
    )
    assert first["board"] != second["board"]
    assert run("make strands --word cats --spangram dogs --shape 2x4").out.endswith("Spangram: dogs\n")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("make", "make search, make board or make strands"),
        ("make search", "give a list"),
        ("make search absent.txt", "absent.txt: no such file"),
        ("make search words.txt --title a --title b", "give one, or one for each"),
        ("make search words.txt list.txt --level expert", "error: unknown level 'expert'"),
        ("make search words.txt --layout rows", "choose from lines, words"),
        ("make strands words.txt", "use --spangram"),
        ("make strands words.txt --spangram animals", "add 28 letters; use --shape 5x4"),
    ],
)
def test_bad_input(run, line, says):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert says in err.splitlines()[-1]
