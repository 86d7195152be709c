"""Random puzzles, written in random layouts and surroundings, read back as themselves."""

import json
import random

import pytest
from samples import lines

from wordsolver import Grid, Puzzle, read_puzzles
from wordsolver.reading.clean_text import clean_text
from wordsolver.reading.layout import sheet

ALPHABETS = [
    ("BDGKLMNPRSTV", "AEIOU"),
    ("BCDFGHJKLMNPRSTVWXZ", "AEIOU"),
    ("bdgklmnñprstv", "aeéiou"),
    ("ЖБДЗГКЛМНПРСТ", "АЕЁИОУ"),
    ("山功成到马木意火金日", "水月天人大小"),
    (["कि", "ता", "पा", "नी", "सु", "रे", "मो"], ["ब", "क", "ल", "म", "न"]),
]
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def each(pattern, separator=" "):
    return lambda rows: [pattern.format(n, separator.join(row)) for n, row in enumerate(rows, 1)]


def boxed(rows):
    rule = "+---" * len(rows[0]) + "+"
    return [rule, *(line for row in each("| {1} |", " | ")(rows) for line in (row, rule))]


def with_rulers(rows):
    return ["," + ",".join(str(n + 1) for n in range(len(rows[0]))), *each("{},{}", ",")(rows)]


GRIDS = {
    "unspaced": each("{1}", ""),
    "spaced": each("{1}"),
    "wide": each("  {1} ", "  "),
    "tabs": each("{1}", "\t"),
    "commas": each("{1},", ","),
    "quoted": each('"{1}"', '";"'),
    "dashes": each("{1}", "-"),
    "boxed": boxed,
    "numbered": each("{:3} {}"),
    "named": each("Row {}: {}", ""),
    "rulers": with_rulers,
    "bullets": each("- {1}"),
    "sized": lambda rows: [f"{len(rows)} {len(rows[0])}", *each("{1}")(rows)],
    "double spaced": lambda rows: "\n\n".join(each("{1}")(rows)).split("\n"),
    "fenced": lambda rows: ["```", *each("{1}", "")(rows), "```"],
    "json": lambda rows: [json.dumps(rows)],
    "python": lambda rows: ["grid = [", *(f"    {row}," for row in rows), "]"],
}
KEEP_HOLES = ["spaced", "tabs", "commas", "json"]


def per_line(count, separator):
    return lambda words: [separator.join(words[at : at + count]) for at in range(0, len(words), count)]


def listing(pattern, *heading):
    return lambda words: [*heading, *(pattern.format(n, word) for n, word in enumerate(words, 1))]


LISTS = {
    "lines": listing("{1}"),
    "commas": per_line(99, ", "),
    "spaces": per_line(99, " "),
    "columns": per_line(3, "    "),
    "numbered": listing("{}. {}"),
    "bullets": listing("- {1}", "Words to find:"),
    "counted": lambda words: [str(len(words)), *words],
    "clues": listing("{1} - it lives by the river", "Word bank"),
    "table": listing("{},{},easy", "id,word,level"),
    "named": lambda words: ["words = " + ", ".join(words)],
    "code": lambda words: [f"words = {words}"],
}
ABOVE = [[], ["My first puzzle", ""], ["Name: ______", "Circle each word, then hand it in.", ""]]
BELOW = [[], ["", "Seed: 12345"], ["", "Made with www.example.com", "Page 1 of 1"]]


def random_puzzle(chance, alphabet, shape, absent=0.0):
    """Words that can be said, hidden among random letters. A share of the list is left out of the grid."""
    consonants, vowels = alphabet
    height, width = shape
    rows = [[None] * width for _ in range(height)]
    words = {}
    while len(words) < 6:
        letters = [chance.choice(alphabet[at % 2]) for at in range(chance.randint(4, min(8, *shape)))]
        (down, right), row, col = chance.choice(STEPS), chance.randrange(height), chance.randrange(width)
        cells = [(row + down * at, col + right * at) for at in range(len(letters))]
        if all(0 <= r < height and 0 <= c < width and rows[r][c] is None for r, c in cells):
            words["".join(letters)] = None
            for (r, c), letter in zip(cells, letters, strict=True):
                rows[r][c] = letter
    listed = list(words)
    for _ in range(round(absent * len(words))):
        letters = [chance.choice(alphabet[at % 2]) for at in range(7)]
        listed.insert(chance.randint(1, len(listed)), "".join(letters))
    filler = [*consonants, *consonants, *vowels]
    return [[cell or chance.choice(filler) for cell in row] for row in rows], listed, rows


def read(text, words=None):
    return [(puzzle.grid, list(puzzle.words)) for puzzle in read_puzzles(text, words)]


def written_book(seed):
    """A file, perhaps a second with the words, and what they hold."""
    chance = random.Random(seed)
    alphabet, absent = chance.choice(ALPHABETS), chance.choice([0, 0, 0.2, 0.4])
    grid_style, list_style = GRIDS[chance.choice(list(GRIDS))], LISTS[chance.choice(list(LISTS))]
    place = chance.choice(["after", "before", "apart"])
    parts, expected, words_file = [chance.choice(ABOVE)], [], None
    for number in range(1 if place == "apart" else chance.choice([1, 1, 2, 3])):
        rows, words, _ = random_puzzle(
            chance, alphabet, (chance.randint(7, 14), chance.randint(7, 14)), absent
        )
        grid, listed = grid_style(rows), list_style(words)
        parts += [["", f"Puzzle {number + 1}", ""]] if number else []
        parts += {"after": [grid, "", listed], "before": [listed, "", grid], "apart": [grid]}[place]
        words_file = lines(listed) if place == "apart" else None
        expected.append((Grid(rows), words))
    line_end, encoding = chance.choice(["\n", "\r\n", "\r"]), chance.choice(["utf-8", "utf-8-sig", "utf-16"])
    texts = [lines(*parts, chance.choice(BELOW)), words_file]
    return [text and text.replace("\n", line_end).encode(encoding) for text in texts], expected


@pytest.mark.parametrize("hundred", range(3))
def test_books_in_any_layout(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        files, expected = written_book(seed)
        assert read(*files) == expected, seed


@pytest.mark.parametrize("style", KEEP_HOLES)
def test_shapes(style):
    for seed in range(10):
        chance = random.Random(seed)
        rows, words, hidden = random_puzzle(chance, ALPHABETS[0], (11, 11))
        for row, col in ((row, col) for row in range(11) for col in range(11)):
            if abs(row - 5) + abs(col - 5) > 6 and not hidden[row][col]:
                rows[row][col] = " " if style == "spaced" else ""
        expected = Grid([[cell.strip() for cell in row] for row in rows])
        assert read(lines(GRIDS[style](rows), "", words).encode()) == [(expected, words)], seed


@pytest.mark.parametrize("style", GRIDS)
def test_folding_a_text_does_not_change_its_meaning(style, monkeypatch):
    chance = random.Random(style)
    rows, words, _ = random_puzzle(chance, chance.choice(ALPHABETS), (60, 9), 0.2)
    text = lines(chance.choice(ABOVE), GRIDS[style](rows), "", words, chance.choice(BELOW)).encode()
    unfolded = read_puzzles(text)
    monkeypatch.setattr(sheet, "_FOLDED_PIECE", 0)
    assert read_puzzles(text) == unfolded
    assert read(text) == [(Grid(rows), words)]


@pytest.mark.parametrize("style", ["unspaced", "spaced", "dashes", "boxed", "bullets"])
@pytest.mark.parametrize("shape", [(540, 542), (30_000, 10)])
def test_grids_of_several_pieces(style, shape):
    if style in ("boxed", "bullets") and shape[0] > 1000:
        shape = (3000, 10)
    chance = random.Random(style)
    rows = [chance.choices(ALPHABETS[1][0], k=shape[1]) for _ in range(shape[0])]
    words = ["".join(row[:9]) for row in chance.sample(rows, 4)]
    assert read(lines("Big one", "", GRIDS[style](rows), "", words).encode()) == [(Grid(rows), words)]


ODD_PUZZLES = [
    Puzzle(Grid([["Qu", "E:DL"], ["U|M", "-ING:12"]]), ("quest",), "Tiles"),
    Puzzle(Grid([["", "A", "B"], ["C", "", "D"], ["E", "F", ""]]), ("AB", "red fox")),
    Puzzle(Grid([["", "", ""], ["A", "#", "B"]]), ("Washington, D.C.", "1. FC Köln"), "Words"),
    Puzzle(Grid(["1234", "2341"]), ("1234",)),
    Puzzle(Grid(["stop"])),
]


@pytest.mark.parametrize("book", [*([puzzle] for puzzle in ODD_PUZZLES), ODD_PUZZLES])
def test_the_clean_text_of_odd_puzzles_reads_back(book):
    assert [puzzle[:3] for puzzle in read_puzzles(clean_text(book).encode())] == [
        puzzle[:3] for puzzle in book
    ]


def test_the_clean_text_of_ordinary_puzzles_is_plain():
    for seed in range(30):
        book = [Puzzle(grid, tuple(words), f"No. {seed}") for grid, words in written_book(seed)[1]]
        assert clean_text(book).startswith(f"Title: No. {seed}\n\n{book[0].grid}\n\nWords:\n"), seed
