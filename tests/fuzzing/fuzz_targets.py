"""What the fuzzer runs. Every input must give a sound result or a `WordSolverError`.

To add a target, write a function of the input's bytes and a scratch folder, and list it in `TARGETS`.
"""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import document_files as documents
from lexicon_files import HEADER, VERSION_1, VERSION_3, sealed, use_in_every_way

from wordsolver import Grid, Lexicon, WordSolverError, explain, find_words, read_puzzle, read_puzzles
from wordsolver.feedback import collecting
from wordsolver.reading.clean_text import clean_text


class Target(NamedTuple):
    """`seeds` gives inputs that `read` accepts, for the fuzzer to start from."""

    read: Callable[[bytes, Path], None]
    seeds: Callable[[], Sequence[bytes]]

    def accepts(self, data: bytes, folder: Path) -> bool:
        try:
            with collecting():
                self.read(data, folder)
        except WordSolverError:
            return False
        return True


def saved(data: bytes, path: Path) -> Path:
    path.write_bytes(data)
    return path


def check_grid(grid: Grid) -> None:
    rows, cols = grid.shape
    assert rows > 0 < cols
    assert list(Grid([[grid[row, col] for col in range(cols)] for row in range(rows)])) == list(grid)


def grid_file(data: bytes, folder: Path) -> None:
    check_grid(Grid.from_file(saved(data, folder / "grid")))


def puzzle_file(data: bytes, folder: Path) -> None:
    grid, words = read_puzzle(saved(data, folder / "puzzle"))
    check_grid(grid)
    matches = find_words(grid, words)
    assert len(matches.answers()) + len(matches.missing()) == len(words)
    assert {hint.word for hint in explain(matches)} <= set(matches.missing())


def book_file(data: bytes, folder: Path) -> None:
    book = read_puzzles(data)
    for puzzle in book:
        check_grid(puzzle.grid)
        assert all(puzzle.words)
    assert clean_text(book)


def inside(archive: bytes, member: str) -> Target:
    """The input is one part of a zipped document, since damage to the zip itself would get no further."""
    with zipfile.ZipFile(io.BytesIO(archive)) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    return Target(
        lambda data, folder: book_file(documents.zipped({**parts, member: data}), folder),
        lambda: [parts[member]],
    )


def printed_key(kind: str) -> Callable[[], list[bytes]]:
    """A puzzle as the command saves it."""

    def seeds() -> list[bytes]:
        from wordsolver import Grid, Puzzle
        from wordsolver.views import Result, Settings, views_of
        from wordsolver.views.formats import as_bytes

        rows = ["OTTERXKD", "NEWTQZAL", "REDFOXMB", "HERONCUP", "SVIGYJWE", "BADGERTH"]
        puzzle = Result(Puzzle(Grid(rows), ("OTTER", "NEWT")))
        return [b"".join(as_bytes(views_of([puzzle], Settings()), kind))]

    return seeds


def word_list(data: bytes, folder: Path) -> None:
    path = saved(data, folder / "words")
    lexicon = Lexicon.from_file(path)
    assert all(word in lexicon for word in lexicon)
    _, words = read_puzzle(saved("\n".join(SPACED).encode(), folder / "grid"), path)
    assert all(words)


def board_string(data: bytes, folder: Path) -> None:
    # As Python decodes a command's arguments.
    check_grid(Grid.parse(data.decode(errors="surrogateescape")))


def compiled_file(data: bytes, folder: Path) -> None:
    # With its checksum mended, so that the damage gets as far as the checks of structure.
    if len(data) >= HEADER.size:
        data = sealed(data)
    # A new file each time, since the last one may still be mapped.
    (folder / "compiled").unlink(missing_ok=True)
    use_in_every_way(Lexicon.from_file(saved(data, folder / "compiled")))


def encoded(*texts: str) -> Callable[[], list[bytes]]:
    return lambda: [text.encode() for text in texts] + [texts[0].encode("utf-16")]


ROWS = ["OTTERX", "NEWTQZ", "REDFOX", "HERONÉ"]
SPACED = [" ".join(row) for row in ROWS]
GRIDS = [
    *("\n".join(separator.join(row) for row in ROWS) for separator in ("", " ", ",", "\t", " | ")),
    "Animals\n4 6\n" + "\r\n".join(SPACED),
    "  1 2 3 4 5 6\n" + "\n".join(f"{number} {row}" for number, row in enumerate(SPACED, 1)),
    "\n".join(["*" * 15, *(f"* {row} *" for row in SPACED), "*" * 15]),
    "  TE\n NEWT\nOTTERS\n  ON",
    "O\nT\nT\n\nN\nE\nW\n\nF\nO\nX",
    "किताब\nपानीक",
    f"grid = {[list(row) for row in ROWS]}",
]
LISTS = [
    "OTTER\nNEWT\nRED FOX\nHERAN\n",
    "Words to find: OTTER, NEWT, RED FOX and HERON.",
    "Animals\n\n1. OTTER   2. NEWT\n3. RED FOX   4. HERON\n\nAnswer key:\nOTTER (1, 1) E",
    "OTTER - it swims\nNEWT (4)\n⭐ HERON\n© 2020",
    "OTTER NEWT RED FOX",
    'id,word,clue\n1,OTTER,"wet, furry"\n2,NEWT,small',
    '{"words": ["OTTER", "N\\u00c9WT"]}',
]
PUZZLES = [
    *(f"{grid}\n\n{words}" for grid, words in zip(GRIDS, LISTS * 2, strict=False)),
    "\n".join([*ROWS, "OTTER", "NEWT"]),
    "\n".join(f"{row}    {row[:7].replace(' ', '')}" for row in SPACED),
    f'{{"grid": {ROWS}, "words": ["OTTER"]}}',
]
BOARDS = ["pers/latg/sine/ters", "perslatgsineters", "qu i / t e", "quite", "a,b;c,d", "ñ?#é", "[['a', 'b']]"]

CELLS = [list(row) for row in ROWS]
DATA = [
    json.dumps(
        {"puzzles": [{"title": "One", "grid": CELLS, "words": [{"word": "OTTER"}]}, {"grid": ROWS[::-1]}]}
    ),
    json.dumps({"cells": [{"row": at // 2, "col": at % 2, "letter": c} for at, c in enumerate("NEWT")]}),
    json.dumps({"grid": ROWS, "bonuses": [{"row": 1, "col": 1, "bonus": "DL"}]}),
    f"ipuz({json.dumps({'puzzle': CELLS, 'solution': {'OTTER': [[1, 1]]}})})",
    f"// a puzzle\nconst grid = {CELLS};\nconst words = ['OTTER', `NEWT`];",
]
TABLES = [
    "\n".join([*map(",".join, ROWS), "", "word,clue", 'OTTER,"wet,\nfurry"', "NEWT,small"]),
    "\n".join(f"{';'.join(row)};;{row[:4]}" for row in ROWS),
]
PAGES = [f"<h1>One</h1><table>{documents.table(CELLS)}</table><ul><li>OTTER<li>NEWT</ul>"]
WORD_TABLE = documents.table(CELLS, "<tr>{}</tr>", "<tc><p><r><t>{}</t></r></p></tc>")
OPEN_TABLE = documents.table(CELLS, "<table-row>{}</table-row>", "<table-cell><p>{}</p></table-cell>")

TARGETS = {
    "book": Target(book_file, encoded("\n\nTwo\n\n".join(PUZZLES[:3]), *PUZZLES)),
    "csv": Target(book_file, encoded(*TABLES)),
    "data": Target(book_file, encoded(*DATA)),
    "html": Target(book_file, encoded(*PAGES)),
    "docx": inside(documents.docx(f"<tbl>{WORD_TABLE}</tbl>"), "word/document.xml"),
    "odt": inside(documents.opendocument("text", f"<table>{OPEN_TABLE}</table>"), "content.xml"),
    "ods": inside(documents.opendocument("spreadsheet", f"<table>{OPEN_TABLE}</table>"), "content.xml"),
    "xlsx": inside(documents.xlsx(documents.inline_rows(CELLS)), "xl/worksheets/one.xml"),
    "xls": Target(book_file, lambda: [documents.by_xlwt(CELLS)]),
    "pdf": Target(book_file, printed_key("pdf")),
    "picture": Target(book_file, printed_key("png")),
    "grid": Target(grid_file, encoded(*GRIDS)),
    "puzzle": Target(puzzle_file, encoded(*PUZZLES)),
    "words": Target(word_list, encoded(*LISTS)),
    "board": Target(board_string, lambda: [board.encode() for board in BOARDS]),
    "compiled": Target(compiled_file, lambda: [VERSION_1, VERSION_3]),
}
