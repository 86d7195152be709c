"""A puzzle file, from its bytes to its grid."""

from wordsolver.cells import Cells
from wordsolver.errors import InputError
from wordsolver.limits import MAX_CELLS
from wordsolver.reading.boards import pack_rows, split_rows
from wordsolver.reading.sources import Source, StrPath


def read_grid(path: StrPath, encoding: str | None, *, board: bool = False) -> Cells:
    source = Source(path, encoding, most_lines=MAX_CELLS, longest_line=4 * MAX_CELLS)
    return parse_grid("".join(source.text()), source.name)


def parse_grid(text: str, name: str = "the text") -> Cells:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and len(size := lines[0].split()) == 2 and all(map(str.isdecimal, size)):
        del lines[0]
    try:
        return pack_rows(split_rows(lines))
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
