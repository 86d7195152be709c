"""Bytes to text: the encoding, the line ends, and bytes that are not text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from wordsolver._core.tally import line_ends
from wordsolver.errors import InputError, LimitError, Remedy
from wordsolver.feedback import note

# The letters of a grid are too random to tell one code page from another, so only one is guessed.
_GUESSED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NAME_IT = (Remedy("encoding", None, "to name its encoding"),)
# Four accented letters in a row, or a sign such as £ or € inside a word, are more likely another code page.
_OTHER_CODE_PAGE = rb"[\xc0-\xff]{4}|[A-Za-z][\x80-\x84\x86-\x89\xa1-\xa9\xb1-\xb3\xb9\xbc-\xbf][A-Za-z]"
_STRAY_LINES = 3  # a word list may have this many damaged lines, or one in a hundred


def tidy(text: str) -> str:
    """Make the rarer line ends `\\n`, and drop byte order marks and the DOS end-of-file mark."""
    for characters, replacement in (("\v\f\x85\u2028\u2029", "\n"), ("\ufeff\x1a", "")):
        for character in characters:
            # A search is many times faster than a `replace` that finds nothing.
            if character in text:
                text = text.replace(character, replacement)
    return text


def is_utf8(sample: bytes) -> bool:
    """Whether the bytes are UTF-8, perhaps damaged: there are no more bad bytes than good accents."""
    if sample.isascii() and 0 not in sample:
        return True
    text = sample.decode(errors="ignore")
    bad = len(sample) - len(text.encode()) + (0 in sample and sample.count(0))
    return not bad or bad <= len(text) - len(text.encode("ascii", "ignore"))


def encoding_of(sample: bytes, name: str, named: str | None = None) -> str:
    """The encoding of the file that the sample is from. A byte order mark overrules a `named` one."""
    if named and not sample.startswith(_BYTE_ORDER_MARKS):
        return named
    if is_utf8(sample):
        return "utf-8"
    import chardet  # which takes longer than to read a puzzle and solve it

    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_GUESSED, compat_names=False)
    if (encoding := found["encoding"]) is None:
        raise InputError(f"{name} holds binary data, or text in an unusual encoding", remedies=_NAME_IT)
    if encoding in ("cp1252", "utf-16-le", "utf-16-be"):
        kind = "unsure" if encoding == "cp1252" and re.search(_OTHER_CODE_PAGE, sample) else "note"
        shown = "Windows-1252" if encoding == "cp1252" else encoding.upper()
        note(f"{name} is not UTF-8, so it was read as {shown}, which is a guess", kind, remedies=_NAME_IT)
    return "utf-8" if encoding == "ascii" else encoding


def whole_lines(
    chunks: Iterable[bytes],
    name: str,
    encoding: str | None,
    longest_line: int,
    skipped: set[int] | None = None,
) -> Iterator[str]:
    """The text in pieces that each end in `\\n`, the only line end left.

    With no `encoding`, the first chunk that is not ASCII decides it. A line with a byte that is not text is
    an error. Given a set `skipped`, a few such lines are left blank instead, with a note. The set remembers
    the note, so that a second pass over the file does not repeat it.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = codecs.getincrementaldecoder(encoding or "ascii")()
    partial: list[str] = []  # of the line that has not ended yet
    length = lines = bad = first_bad = 0
    for chunk in chain(chunks := iter(chunks), [b""]):
        if encoding is None and (0 in chunk or not chunk.isascii()):
            while chunk[-1] > 127 and len(chunk) < 1 << 14 and (more := next(chunks, b"")):
                chunk += more  # so that the sample does not end inside a character
            decoder = codecs.getincrementaldecoder(encoding := encoding_of(chunk, name))()
        text, is_damaged = _decoded(decoder, chunk)
        text = tidy(newlines.decode(text, not chunk))
        if is_damaged and not first_bad:
            first_bad = lines + text.count("\n", 0, text.find("\0")) + 1
        if first_bad and skipped is None:
            break
        lines += line_ends(chunk) or chunk.count(b"\r")
        if (end := text.rfind("\n") + 1 if chunk else len(text)) or not chunk:
            piece, partial, length = "".join([*partial, text[:end]]), [], 0
            if first_bad:
                piece, count = re.subn("(?m)^[^\n\0]*+\0.*", "", piece)
                bad += count
            if piece:
                yield piece if piece[-1] == "\n" else piece + "\n"
        partial.append(text[end:])
        if (length := length + len(text) - end) > longest_line:
            raise LimitError(f"{name} has a line of more than {longest_line:,} characters")
    if first_bad and (skipped is None or bad > max(lines // 100, min(_STRAY_LINES, (lines + 1) // 2))):
        raise InputError(f"{name}, line {first_bad}: this is not {encoding} text", remedies=_NAME_IT)
    if bad and skipped is not None and first_bad not in skipped:
        skipped.add(first_bad)
        others = f", and {bad - 1:,} more like it" if bad > 1 else ""
        note(f"{name}: skipped line {first_bad}, which is not {encoding} text{others}", "skipped", first_bad)


def _decoded(decoder: codecs.IncrementalDecoder, chunk: bytes) -> tuple[str, bool]:
    """The text, with a NUL for each byte that is not text, and whether it has any NUL."""
    state = decoder.getstate()
    with suppress(UnicodeError):
        decoder.errors = "strict"
        text = decoder.decode(chunk, not chunk)
        return text, 0 in chunk and "\0" in text  # bytes are quicker to search than text
    with suppress(UnicodeError):
        decoder.setstate(state)
        decoder.errors = "replace"
        return decoder.decode(chunk, not chunk).replace("\ufffd", "\0"), True
    return "\0", True  # some codecs cannot go on, such as UTF-16 with no byte order mark
