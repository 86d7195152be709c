"""The packed form of a grid: its distinct cells, and a number for each cell."""

import codecs
import io
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from wordsolver.errors import LimitError
from wordsolver.limits import MAX_CELLS, MAX_SYMBOLS

LATIN1 = ("", *map(chr, range(1, 256)))

# In a row held as one string, a character a cell, this stands for the empty cell.
EMPTY = "\0"

_SLICE = 1 << 19
_NATIVE_UTF16 = "utf-16-le" if sys.byteorder == "little" else "utf-16-be"


class Cells(NamedTuple):
    """`numbers` indexes `kinds`, row by row: a byte a cell, or a native uint16 past 256 kinds.

    Equal grids have equal `Cells`. `kinds` is `LATIN1` itself whenever that can hold the grid,
    and otherwise the sorted distinct cells.
    """

    rows: int
    cols: int
    kinds: tuple[str, ...]
    numbers: bytes

    def indices(self) -> Sequence[int]:
        """`numbers` as integers, whatever their width."""
        return self.numbers if len(self.kinds) <= 256 else memoryview(self.numbers).cast("H")

    def table(self) -> list[list[str]]:
        return list(self.each_row())

    def each_row(self) -> Iterator[list[str]]:
        indices = self.indices()
        for start in range(0, len(indices), self.cols):
            yield [self.kinds[index] for index in indices[start : start + self.cols]]


def check_size(count: int) -> None:
    """Refuse a grid of `count` cells if that is too many."""
    if count > MAX_CELLS:
        raise LimitError(f"the grid has more than {MAX_CELLS:,} cells; split it into smaller grids")


def pack(runs: Iterable[Sequence[str]], cols: int) -> Cells:
    """Pack runs of cells that together fill whole rows of `cols` cells.

    A run is a list of cells, or a string of composed characters that are a cell each.
    """
    texts: list[tuple[str, bool]] = []
    stand_ins = _StandIns()
    count = 0
    for run in runs:
        count += len(run)
        check_size(count)
        # Slices keep each step short, so that Ctrl-C is prompt on a row of any length.
        for start in range(0, len(run), _SLICE):
            part = run[start : start + _SLICE]
            if isinstance(part, str):
                texts.append((part, False))
            else:
                texts.append(("".join(map(stand_ins.__getitem__, part)), True))

    encode: Callable[[str], bytes]
    listed = [unicodedata.normalize("NFC", cell) for cell in stand_ins]
    if all(len(cell) < 2 and cell < "\u0100" and cell != EMPTY for cell in listed) and all(
        stands_in or _is_latin1(text) for text, stands_in in texts
    ):
        kinds, encode = LATIN1, _latin1
        numbers = [ord(cell or EMPTY) for cell in listed]
    else:
        characters = _distinct(text for text, stands_in in texts if not stands_in)
        kinds = tuple(sorted({character.strip(EMPTY) for character in characters}.union(listed)))
        _check_kinds(len(kinds))
        index = {cell: number for number, cell in enumerate(kinds)}
        encode = _encoder({c: index[c.strip(EMPTY)] for c in characters}, len(kinds))
        numbers = [index[cell] for cell in listed]

    renumber = _encoder(dict(zip(stand_ins.values(), numbers, strict=True)), len(kinds))
    packed = io.BytesIO()  # one join at the end would take twice the memory, and hold up Ctrl-C
    texts.reverse()
    while texts:
        text, stands_in = texts.pop()
        packed.write(renumber(text) if stands_in else encode(text))
    return Cells(count // cols, cols, kinds, packed.getvalue())


class _StandIns(dict[str, str]):
    """Gives each distinct cell one character, so that a row of long cells is one string too."""

    def __missing__(self, cell: str) -> str:
        if not isinstance(cell, str):
            raise TypeError(f"a cell must be a string, not {type(cell).__name__}")
        _check_kinds(len(self) + 1)
        stand_in = self[str(cell)] = chr(len(self))
        return stand_in


def _check_kinds(count: int) -> None:
    if count > MAX_SYMBOLS:
        raise LimitError(f"the grid has more than {MAX_SYMBOLS:,} distinct cells")


def _latin1(text: str) -> bytes:
    return text.encode("latin-1")


def _is_latin1(text: str) -> bool:
    return text.isascii() or len(text.encode("latin-1", "ignore")) == len(text)


def _distinct(texts: Iterable[str]) -> set[str]:
    seen: set[str] = set()
    known = None
    for text in texts:
        # A codec tells that a text holds nothing new several times faster than a set does.
        if known is None or len(codecs.charmap_encode(text, "ignore", known)[0]) < len(text) or EMPTY in text:
            seen.update(text)
            _check_kinds(len(seen))
            if len(seen) < 256:
                known = codecs.charmap_build(_code_page(seen))
    return seen


def _code_page(characters: Iterable[str]) -> str:
    # Python builds its fast table only for a full page that starts with NUL.
    return (EMPTY + "".join(characters).replace(EMPTY, "")).ljust(256, "\ufffe")


def _encoder(numbers: dict[str, int], kinds: int) -> Callable[[str], bytes]:
    """A function that turns each character of a text into its number."""
    if kinds < 256 and len(numbers) < 256 and max(numbers, default="") < "\ufffe":
        page = _code_page(numbers)
        known = codecs.charmap_build(page)
        order = bytes(numbers.get(character, 0) for character in page)
        return lambda text: codecs.charmap_encode(text, "strict", known)[0].translate(order)
    table = {ord(character): number for character, number in numbers.items()}
    codec = "latin-1" if kinds <= 256 else _NATIVE_UTF16
    return lambda text: text.translate(table).encode(codec, "surrogatepass")
