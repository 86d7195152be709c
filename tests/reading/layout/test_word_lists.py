"""Word lists as `Lexicon.from_file` reads them, with no grid to ask."""

import gzip
import json

import pytest
from samples import WORDS, lines, notes, write

from wordsolver.errors import LimitError
from wordsolver.reading.dictionaries import lists as dictionary
from wordsolver.reading.dictionaries.lists import read_entries


def entries(path):
    pieces = [chunk if isinstance(chunk, str) else chunk[0].decode() for chunk in read_entries(path, None)]
    assert all(piece.endswith("\n") for piece in pieces)
    return [entry for entry in "".join(pieces).split("\n") if entry]


def each(pattern):
    return [pattern.format(number, word) for number, word in enumerate(WORDS, 1)]


LAYOUTS = {
    "lines": lines(WORDS),
    "untidy": "\ufeff" + "\r\n\r\n".join(each(" {1}\t\xa0")),
    "commas": ", ".join(WORDS),
    "commas and an and": ", ".join(WORDS[:-1]) + ", and STOAT",
    "wrapped commas": "OTTER, HERON, BADGER,\nRED FOX, BARN OWL, NEWT,\nSTOAT\n",
    "commas and a full stop": ", ".join(WORDS) + ".",
    "dashes between": " - ".join(WORDS),
    "lettered": lines([f"{letter}) {word}" for letter, word in zip("abcdefg", WORDS, strict=True)]),
    "bold": lines(each("- **{1}**")),
    "semicolons": ";".join(WORDS),
    "tabs": "OTTER\tHERON\tBADGER\nRED FOX\tBARN OWL\tNEWT\nSTOAT\n",
    "columns": "OTTER     HERON      BADGER\nRED FOX   BARN OWL   NEWT\nSTOAT\n",
    "trailing commas": lines(each("{1},,")),
    "quoted": lines(each('"{1}"')),
    "quoted with commas": ", ".join(each("'{1}'")),
    "numbered": lines(each("{0}. {1}")),
    "numbered tightly": lines(each("{0}){1}")),
    "numbered widely": lines(each("{0}.  {1}")),
    "numbered with tabs": lines(each("{0}\t{1}")),
    "numbered bare": lines(each("{0} {1}")),
    "numbered on one line": " ".join(each("{0}. {1}")),
    "numbered columns": lines("   ".join(each("{0}. {1}")[:4]), "   ".join(each("{0}. {1}")[4:])),
    "bullets": lines("Word list:", "", each("• {1}")),
    "dashes under a title": lines("Animals", each("- {1}")),
    "bullets with tabs": lines(each("•\t{1}")),
    "check boxes": lines("## Words", each("- [ ] {1}")),
    "underlined": lines("Animals", "=======", WORDS),
    "heading set apart": lines("Word Bank", "", WORDS),
    "heading on the line": "Words to find: " + ", ".join(WORDS),
    "title over commas": lines("River animals", ", ".join(WORDS)),
    "groups": lines("Big:", WORDS[:3], "", "Small:", WORDS[3:]),
    "answer key": lines(WORDS, "", "Answer Key", "OTTER W (3, 10)"),
    "counts": lines(each("{1}\t{0}00")),
    "table": lines("id,word,clue", each('{0},{1},"a beast, wild"')),
    "clues in a column": lines(each("{1}\ta beast of the river")),
    "a word processor's bullets": lines(each("o\t{1}")),
    "markdown": lines("| Word |", "|---|", each("| {1} |")),
    "json": json.dumps(WORDS),
    "json, named": json.dumps({"title": "Animals", "words": WORDS}, indent=2),
    "json records": json.dumps([{"word": word, "clue": "a beast"} for word in WORDS]),
    "json keys": json.dumps(dict.fromkeys(WORDS, 1)),
    "python": f"words = {WORDS}",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name, tmp_path):
    assert entries(write(tmp_path, LAYOUTS[name])) == WORDS


@pytest.mark.parametrize(
    "words",
    [
        ["words", "cat", "dog"],
        ["word list", "answer key", "solution", "key", "ice cream"],
        ["1 Kings", "2 Kings", "Ruth"],
        ["1 John", "2 John", "3 John"],
        ["Washington, D.C.", "Paris", "1. FC Köln", "-ing", "#tag", "3.14", "[sic]"],
        ["123", "456"],
        ["OTTER HERON BADGER"],
    ],
)
def test_one_entry_a_line_is_never_reinterpreted(words, tmp_path):
    with notes() as told:
        assert entries(write(tmp_path, lines(words))) == words
    assert told == []


def test_a_long_phrase_after_a_comma_is_no_clue(tmp_path):
    assert entries(write(tmp_path, "otter, great white shark\n")) == ["otter", "great white shark"]


def test_a_close_choice_of_column_says_that_it_is_a_guess(tmp_path):
    with notes() as told:
        assert entries(write(tmp_path, "otter\tswims very well\n")) == ["otter"]
    assert ["line 1: took only 'otter'" in note for note in told] == [True]


def test_a_dictionary_keeps_its_lines_and_comes_in_pieces(tmp_path):
    text = "".join(f"słowo{number}\n" + "\n" * (number % 1000 == 0) for number in range(150_000))
    pieces = list(read_entries(write(tmp_path, gzip.compress(text.encode(), 1)), None))
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= 1 << 20


def test_one_very_long_line_of_commas(tmp_path):
    words = [f"w{number}" for number in range(100_000)]
    assert entries(write(tmp_path, ",".join(words))) == words
    assert entries(write(tmp_path, json.dumps(words))) == words


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a\n" * 2000, "1,000 lines"),
        (b"a,b,c,d\n" * 500, "1,000 words"),
        (b"\0" * 3_000_000, "a line of"),
        (b"a" * 20_000, "1,000 letters"),
    ],
    ids=["lines", "commas", "zeros", "word"],
)
def test_limits_come_before_any_text(content, message, tmp_path, monkeypatch):
    monkeypatch.setattr(dictionary, "MAX_WORDS", 1000)
    monkeypatch.setattr(dictionary, "_LONGEST_LINE", 1_000_000)
    with pytest.raises(LimitError, match=message):
        next(read_entries(write(tmp_path, gzip.compress(content)), None))
