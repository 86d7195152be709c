"""A file has no standard error beside it, so it must itself tell of what is missing, guessed or unsure."""

import csv

import pytest

import wordsolver as ws
from wordsolver.views import Result, Settings, formats, views_of

MATCHES = ws.find_words(["REGDAB", "XCATXX"], ["CAT", "BADGAR", "=EMU"])
REASON = "BADGAR: the grid has BADGER from row 1, column 6, going left, with E in place of A"
UNSURE = ws.Puzzle(MATCHES.grid, notes=(ws.Note("unsure", None, "a row may be missing"),))
GUESSES = {
    "search": lambda: ws.guess_words(["xqotterzj", "vbadgerkq", "jzqxwvkxz"], count=2),
    "strands": lambda: ws.solve_strands("cats/dogs"),
}


def saved(format, *results, **settings):
    return b"".join(formats.as_bytes(views_of(results, Settings(**settings)), format)).decode()


def columns(text, *names):
    return [tuple(row[name] for name in names) for row in csv.DictReader(text.splitlines())]


def test_text_tells_of_missing_words_when_asked():
    plain = saved("txt", Result(MATCHES))
    assert "BADGAR" not in plain
    told = saved("txt", Result(MATCHES), tells_all=True)
    assert told == f"{plain}\nNot found: BADGAR, =EMU\n  {REASON}\n"


def test_csv_has_a_row_for_each_missing_word_when_asked():
    assert columns(saved("csv", Result(MATCHES)), "word") == [("CAT",)]
    assert columns(saved("csv", Result(MATCHES), tells_all=True), "word", "row", "note") == [
        ("CAT", "2", ""),
        ("BADGAR", "", f"Not found. {REASON}"),
        ("'=EMU", "", "Not found"),
    ]


def test_csv_marks_an_unsure_reading_when_asked():
    assert saved("csv", Result(MATCHES, UNSURE)) == saved("csv", Result(MATCHES))
    book = saved("csv", Result(MATCHES), Result(MATCHES, UNSURE), tells_all=True)
    assert set(columns(book, "puzzle", "sure")) == {("1", ""), ("2", "false")}


@pytest.mark.parametrize("game", GUESSES)
def test_guesses_are_marked_in_a_saved_csv_and_in_a_notebook(game):
    guesses = GUESSES[game]()
    assert set(columns(saved("csv", Result(guesses)), "guessed")) == {("true",)}
    assert "guessed" not in "".join(formats.as_text(views_of([Result(guesses)], Settings()), "csv"))
    assert "guesses" in guesses._repr_svg_()
