"""Web pages and XML: the ways in which people mark up a grid and a list."""

import json

import pytest
from document_files import GRID, ROWS, WORDS, each, table

from wordsolver import Grid, InputError, LimitError, read_puzzles
from wordsolver.reading.files import File
from wordsolver.reading.page import Options
from wordsolver.reading.sources import pages

TABLE = f"<table>{table(ROWS)}</table>"
LIST = f"<ul>{each('<li>{}', WORDS)}</ul>"
SPACED = [" ".join(row) for row in ROWS]
DIVS = table(ROWS, "{}", "<div>{}</div>")
BROKEN = "<br>".join(WORDS)
CELLS = [(row, col, letter) for row, letters in enumerate(ROWS) for col, letter in enumerate(letters)]
PLACED = "".join(f"<i data-row={row} data-col={col}>{letter}</i>" for row, col, letter in CELLS)
DRAWN = "".join(f"<rect x={c}0 /><text x={c}5 y={r}5>{letter}</text>" for r, c, letter in CELLS)
GRID_SCRIPT = f"const grid = {json.dumps(list(map(list, ROWS)))};"
LIST_SCRIPT = f"const words = {json.dumps(WORDS)};"
NOISE = "const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'; for (let i = 0; i<n; i++) { el.innerHTML = '<b>'; }"


def with_tall_cell(before="", after=""):
    return f"<table><tr>{before}{each('<td>{}', ROWS[0])}{after}{table(ROWS[1:])}</table>"


GRIDS = {
    "table": TABLE,
    "tags left open": f"<table>{table(ROWS, '<tr>{}', '<th>{}')}</table>",
    "fonts left open": f"<table>{table(ROWS, '<tr>{}', '<td><font size=4><b>{}')}</table>",
    "rows without their table": table(ROWS) + "</table>",
    "cells wrapped": f"<table>{table(ROWS, cell='<td><div> <b>{}</b></div></td>')}</table>",
    "a hidden column": f"<table>{table(ROWS, '<tr>{}<td style=display:none>Z')}</table>",
    "inputs": f"<table>{table(ROWS, cell='<td><input value={}></td>')}</table>",
    "pictures": f"<table>{table(ROWS, cell='<td><img src=a.gif alt={}></td>')}</table>",
    "buttons": f"<div>{table(ROWS, '<div>{}</div>', '<button>{}</button>')}</div>",
    "rows of divs": f"<div>{table(ROWS, '<div> {} </div>', '<div><span>{}</span></div> ')}</div>",
    "rows wrapped, with spacers": table(ROWS, "<div><p>{}<br></p></div><div></div>", "<span>{}</span>"),
    "floats and clears": f"<div>{table(ROWS, '{}<div class=clear></div>', '<span>{}</span>')}</div>",
    "a styled grid": "<style>.other { grid-template-columns: repeat(3, 1fr) }"
    f"#g {{ grid-template-columns: repeat(6, 2em) }}</style><div id=g>{DIVS}</div>",
    "columns named one by one": f"<div style='grid-template-columns:{' auto' * 6}'>{DIVS}</div>",
    "cells with their places": f"<div>{PLACED}</div>",
    "a heading among the cells": f"<div class=grid-cols-6><h2>Farm</h2>{DIVS}</div>",
    "spans and breaks": f"<div>{table(ROWS, '{}<br>', '<span>{}</span>')}</div>",
    "svg": f"<svg>{DRAWN}</svg>",
    "pre": "<pre>\n" + "\n".join(SPACED).replace("C", "<b>C</b>") + "\n</pre>",
    "breaks": f"<p>{'<br>'.join(row.replace(' ', '&nbsp;') for row in SPACED)}</p>",
    "deep in unclosed tags": "<div>" * 300 + f"<p>{'<br>'.join(ROWS)}</p>",
    "hidden until the game starts": f"<button>Start</button><div hidden>{TABLE}</div>",
    "a hidden copy": f"{TABLE}<div hidden>{TABLE.replace('>C<', '>Q<')}</div>",
    "a script": f"<div id=grid></div><script>{NOISE}{GRID_SCRIPT}</script>",
    "a script's rows": f"<script>var data = {json.dumps(ROWS)};</script>",
    "a script's text": "<script>const puzzle = `\n" + "\n".join(SPACED) + "`;</script>",
    "a script's cells": f"<script>const COLS = 6, letters = {json.dumps(list(''.join(ROWS)))}</script>",
}
LISTS = {
    "breaks": f"<p>{BROKEN}</p>",
    "commas": f"<p>Words: {', '.join(WORDS)}</p>",
    "spans": f"<div><h3>Words</h3>{each('<span class=word>{}</span>', WORDS)}</div>",
    "buttons": each("<button>{}</button>", WORDS),
    "check boxes": f"<div>{each('<input type=checkbox value=on>{} ', WORDS)}</div>",
    "labels": each("<label><input type=checkbox>{}</label>", WORDS),
    "cells with breaks": "<table><tr><td>CAT<br>COW<td>SEAL<br>HEN</table>",
    "after the end": f"</body></html>{LIST}",
    "hidden until found": each("<div style='display: none'>{}</div>", WORDS),
    "a script": f"<ul></ul><script>{NOISE}{LIST_SCRIPT}</script>",
    "a script too": f"{LIST}<script>{LIST_SCRIPT}</script>",
}
PAGES = {
    **{f"grid: {name}": f"<html>{grid}{LIST}" for name, grid in GRIDS.items()},
    **{f"list: {name}": f"<html><body>{TABLE}{words}" for name, words in LISTS.items()},
    "both in a script": f"<html><h1>Farm</h1><script>{GRID_SCRIPT}{NOISE}{LIST_SCRIPT}</script>",
    "table in a table": f"<table><tr><td>{TABLE}<td>{BROKEN}</table>",
    "tall cell on the right": with_tall_cell(after=f"<td rowspan=5>{BROKEN}"),
    "tall cell on the left": with_tall_cell(before=f"<td rowspan=5>{', '.join(WORDS)}"),
    "site round it": "<html><title>Home</title><nav><a>Shop</a><a>Help</a></nav><script>f('DOG')</script>"
    f"{TABLE}{LIST}<ul hidden><li>EMU</ul><footer>Contact</footer>",
    "xml": f"<div><grid>{each('<row>{}</row>', ROWS)}</grid><words>{each('<word>{}</word>', WORDS)}</words>",
    "xml with attributes": "<?xml version='1.0'?><puzzle><table>"
    + table(ROWS, "<line>{}</line>", "<col letter='{}'/>")
    + f"</table><words>{each('<word><![CDATA[{}]]></word>', WORDS)}</words></puzzle>",
    "xml with clues": f"<?xml version='1.0'?><all><task><grid>{each('<row>{}</row>', ROWS)}</grid>"
    f"<clues>{each('<clue>{}</clue>', WORDS)}</clues></task></all>",
}


@pytest.mark.parametrize("name", PAGES)
def test_a_puzzle_in_each_form(name):
    (puzzle,) = read_puzzles(PAGES[name].encode())
    assert (puzzle.grid, tuple(puzzle.words)) == (GRID, WORDS)


def test_letters_with_no_stated_width_are_a_square_or_a_doubt():
    (square,) = read_puzzles(f"<div>{table([row[:5] for row in ROWS], '{}', '<p>{}')}</div>".encode())
    assert (square.grid.shape, square.sure) == ((5, 5), True)
    (other,) = read_puzzles(f"<div>{DIVS}</div>{LIST}".encode())
    assert (other.grid, other.sure) == (GRID, False)


def test_roles():
    page = (
        "<html><h1><a href=/>Club</a></h1><ul><li><b>Otter</b><li><a href=a>Vole</a> swims</ul>"
        "<p><a href=a>Home</a> | <a href=b>Help</a><p>See <a href=c>this</a><button>Check</button>"
        "<table><tr><td><a href=d>Next</a><td>Plain</table>"
    )
    (found,) = pages(File(page.encode()), Options())
    assert {token.text: token.role for token in found.tokens} == {
        "Club": "heading",
        "Otter": "item",
        "Vole swims": "item",
        "Home | Help": "link",
        "See this": "",
        "Check": "control",
        "Next": "link",
        "Plain": "",
    }


@pytest.mark.parametrize(
    ("head", "encoding", "rows"),
    [
        ('<meta charset="iso-8859-2">', "iso-8859-2", ["ŻÓŁW", "KOTŚ", "ĄĘĆŃ"]),
        ("<meta charset=windows-874>", "cp874", ["กขคง", "จฉชซ", "ดตถท"]),
        ("<meta http-equiv=Content-Type content='text/html; charset=latin1'>", "cp1252", ["ŒUFS", "ÉTÉS"]),
        ("<script charset=utf-8></script><meta charset=cp1251>", "cp1251", ["КОТЫ", "ЛИСА", "ВОЛК"]),
        ("<meta charset=utf-8>", "cp1252", ["AÑOS", "ÉTÉS"]),
        ("<html>", "utf-16", ["КОТЫ", "ЛИСА", "ВОЛК"]),
    ],
)
def test_a_page_in_the_encoding_that_it_names_or_saved_again(head, encoding, rows):
    page = f"{head}<table>{table(rows)}</table>"
    assert read_puzzles(page.encode(encoding))[0].grid == read_puzzles(page.encode())[0].grid == Grid(rows)


def test_a_page_whose_script_makes_up_the_grid():
    with pytest.raises(InputError, match="scripts are not run"):
        read_puzzles(f"<html><h1>Word search</h1>{LIST}<script>{LIST_SCRIPT}{NOISE}</script>".encode())


def test_a_large_table_with_its_tags_left_open():
    rows = [(row * 20)[:100] for row in ROWS] * 20
    page = f"<table>{table(rows, '<tr>{}', '<td><font size=4>{}')}</table>"
    assert read_puzzles(page.encode())[0].grid == Grid(rows)


MANY = range(40_000)


@pytest.mark.parametrize(
    "page",
    [
        lambda: "<div>" * 100_000,
        lambda: "<div><!--</div>-->" * 100_000,
        lambda: "<svg>" + "<input>" * 100_000,
        lambda: f"<p>{each('<b a={}>', range(2000))}</p>" + "<p>x</p>" * 2000,
        lambda: each("<p><b a={}></p>", MANY),
        lambda: f"<p {each('a{} ', MANY)}>",
        lambda: each("<body a{}></body>", MANY),
        lambda: "<table><tr>" + "<td colspan=1000 rowspan=1000>" * 100 + "<tr><td>" * 1000,
    ],
)
def test_markup_that_would_take_quadratic_work_is_refused(page):
    with pytest.raises(LimitError):
        read_puzzles(f"<html>{page()}".encode())


def test_a_title_that_has_some_of_the_words_does_not_take_their_place():
    buttons = each("<button><div>{}</div><div>-</div></button><p>some facts go here</p>", WORDS)
    [puzzle] = read_puzzles(f"<html><h1>{WORDS[0]} {WORDS[1]} CLUB</h1>{TABLE}{buttons}".encode())
    assert puzzle.words == WORDS
