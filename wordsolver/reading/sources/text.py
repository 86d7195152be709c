"""Plain text, and the formats that are written as text: CSV, JSON and pasted code."""

from collections.abc import Iterable, Iterator
from itertools import chain

from wordsolver.reading.files import File
from wordsolver.reading.page import Box, Options, Page, Token

_PIECE = 1 << 21  # characters. The first piece shows whether a text holds code

# A line that opens a quoted field, which closes within twenty lines.
_BROKEN_RECORD = r'(?m)^(?>[^"\n]|"[^"\n]*+")*+(?<=[,;\t])"(?:[^"\n]*+\n){1,20}[^"\n]*+"(?=[,;\t"]|$).*'


def pages(file: File, options: Options) -> Iterator[Page]:
    return text_pages(file.name, file.text(), options)


def text_pages(name: str, text: Iterable[str], options: Options) -> Iterator[Page]:
    """`text` comes in pieces that each end a line."""
    pieces = _in_large_pieces(text)
    head = next(pieces, "")
    if "[" in head or "{" in head or '("' in head or "('" in head:
        from wordsolver.reading.sources import code

        if code.has_literal(head):
            yield from code.pages_of(name, chain([head], pieces), options)
            return
    if options.rules and options.rules.marks:
        head = _with_marks_read(head)
    yield Page(name, "character", tokens_of(chain([head], pieces)))


def _in_large_pieces(text: Iterable[str]) -> Iterator[str]:
    parts: list[str] = []
    for part in text:
        parts.append(part)
        if sum(map(len, parts)) >= _PIECE:
            yield "".join(parts)
            parts.clear()
    if parts:
        yield "".join(parts)


def tokens_of(pieces: Iterable[str], number: int = 1) -> Iterator[Token]:
    for piece in pieces:
        for text in _records(piece[:-1]) if '"' in piece else [piece[:-1]]:
            count = text.count("\n") + (text.count("\r") if "\r" in text else 0) + 1
            yield Token(text.replace("\r", " "), Box(0, number - 1, 0, number - 1 + count), number)
            number += count


def _records(text: str) -> Iterator[str]:
    """CSV lets a quoted field hold line ends. Such a record comes alone, with `\\r` for those."""
    if all(line.count('"') % 2 == 0 for line in text.split("\n")):
        yield text
        return
    import re

    start = 0
    for record in re.finditer(_BROKEN_RECORD, text):
        if record.start() > start:
            yield text[start : record.start() - 1]
        yield record[0].replace("\n", "\r")
        start = record.end() + 1
    if start <= len(text):
        yield text[start:]


def _with_marks_read(text: str) -> str:
    """A board's rows in the printed form, in place of SpellCast's marks."""
    from wordsolver.model.bonuses import marked_rows

    paragraphs = text[:-1].split("\n\n")
    for at, paragraph in enumerate(paragraphs):
        rows = marked_rows(paragraph)
        if rows and len(rows) > 1 and len(set(map(len, rows))) == 1:
            paragraphs[at] = "\n".join(map(" ".join, rows))
    return "\n\n".join(paragraphs) + "\n"
