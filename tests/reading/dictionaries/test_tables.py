"""Counts and definitions in JSON and in spreadsheets, and in a short list that comes with a grid."""

import json
from itertools import permutations

import pytest

from wordsolver import Lexicon, feedback, save
from wordsolver.cli import main

WORDS = ["otter", "heron", "newt", "word", "grid", *list(Lexicon.english(common=True))[9000:10200]]


def facts(path):
    with feedback.collecting():
        lexicon = Lexicon.from_file(path)
    return [(word, lexicon.rank(word), lexicon.definition(word)) for word in lexicon]


def rows(size):
    return [(word, at, f'a "kind" of {word}, or its like') for at, word in enumerate(WORDS[:size], 1)]


@pytest.mark.parametrize("size", [1, 5, 1200])
@pytest.mark.parametrize("indent", [None, 1])
def test_json_keeps_counts_and_definitions(size, indent, tmp_path):
    def read(data):
        (tmp_path / "list.json").write_text(json.dumps(data, indent=indent))
        return facts(tmp_path / "list.json")

    assert read({word: text for word, _, text in rows(size)}) == [
        (w, None, text) for w, _, text in rows(size)
    ]
    assert read({word: 9000 - at for word, at, _ in rows(size)}) == [(w, at, None) for w, at, _ in rows(size)]
    records = [{"definition": text, "word": word, "count": 9000 - at} for word, at, text in rows(size)]
    assert read(records) == read({"title": "My own words", "words": records}) == rows(size)


@pytest.mark.parametrize(
    "data",
    [
        {"red fox": 1, "eel": 1},
        {"title": "A day at the zoo", "words": ["red fox", "eel"]},
        {"beasts": ["red fox", "eel"]},
        [{"word": "red fox", "row": 3, "col": 9}, {"word": "eel", "row": 1, "col": 2}],
    ],
)
def test_other_json_gives_only_words(data, tmp_path):
    (tmp_path / "list.json").write_text(json.dumps(data))
    assert facts(tmp_path / "list.json") == [("red fox", None, None), ("eel", None, None)]


@pytest.mark.parametrize("name", ["saved.json", "saved.csv"])
def test_a_saved_list_reads_back(name, tmp_path):
    (tmp_path / "list.txt").write_text("".join(f"{w}\t{900 // at}\t{text}\n" for w, at, text in rows(9)))
    save(Lexicon.from_file(tmp_path / "list.txt") - WORDS[:2], tmp_path / name)
    assert facts(tmp_path / name) == rows(9)[2:]


def test_a_workbook_keeps_counts_and_definitions(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in ["My words"], ["Word", "FREQcount", "Meaning"], *((w, 900 // n, d) for w, n, d in rows(9)):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert facts(tmp_path / "list.xlsx") == rows(9)


def run(tmp_path, capsys, command, lines):
    (tmp_path / "grid.txt").write_text("O T T E R\nH E R O N\nN E W T X\nQ Z J K V\n")
    (tmp_path / "list.txt").write_text("\n".join(lines) + "\n")
    main([command, str(tmp_path / "grid.txt"), "--words", str(tmp_path / "list.txt"), "--format", "json"])
    result = json.loads(capsys.readouterr().out)
    return json.dumps({key: value for key, value in result.items() if key not in ("sure", "notes")})


@pytest.mark.parametrize("order", [*map(" ".join, permutations(["{w}", "{n}", "{t}"]))])
@pytest.mark.parametrize(
    ("case", "tags"), [(str.lower, ["aj0", "nn1", "vvd"]), (str.upper, ["NOM", "VER", "ADJ"])]
)
@pytest.mark.parametrize("size", [3, 6, 20])
def test_a_short_list_with_counts_and_tags_solves_as_its_words_do(size, case, tags, order, tmp_path, capsys):
    rows = [{"w": case(word), "n": 9000 // at, "t": tags[at % 3]} for at, word in enumerate(WORDS[:size], 1)]
    for command in "search", "boggle":
        expected = run(tmp_path, capsys, command, ["word,count", *("{w},{n}".format(**row) for row in rows)])
        assert '"rank": 3' in expected
        assert run(tmp_path, capsys, command, [order.format(**row) for row in rows]) == expected
    assert facts(tmp_path / "list.txt") == [(row["w"], at, None) for at, row in enumerate(rows, 1)]


def test_the_grid_tells_definitions_from_a_second_column_of_words(tmp_path, capsys):
    defined = run(tmp_path, capsys, "search", ["otter\triver mammal", "heron\ttall bird", "newt\tpond beast"])
    assert '"definition": "tall bird"' in defined
    listed = run(tmp_path, capsys, "search", ["otter\ther on", "newt\tqz jkv", "rett\tnor eh"])
    assert '"word": "her on"' in listed
    assert "definition" not in listed
