"""Where bytes come from: a file, a pipe or standard input, gzipped or not."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, TypeAlias, cast

from wordsolver._core.tally import line_ends
from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_CELLS, MAX_TEXT_BYTES
from wordsolver.reading.decoding import encoding_of, is_utf8, whole_lines

StrPath: TypeAlias = str | os.PathLike[str]
Origin: TypeAlias = StrPath | bytes | BinaryIO  # the path `-` is standard input

_GZIP = b"\x1f\x8b"
_CHUNK = 1 << 18
_LONGEST_STREAMED_LINE = 1 << 26

# Text up to this size is kept from the first reading, if it came gzipped or through a pipe. Other text is
# read again when it is needed, which is quicker than finding memory for it.
_KEPT_BYTES = 1 << 25
_SAMPLE_CHUNKS = 3  # the first, and the next ones that are not ASCII, show a file's encoding

COMPILED_MAGIC = b"\x89WSLEX\r\n"

# For each kind of file that is not plain text: how it starts, and what to say where text is needed.
_KINDS = {
    "picture": (
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
        "an image, not text. Type its letters into a text file",
    ),
    "pdf": ((b"%PDF-",), "a PDF, not text. Copy its text into a text file"),
    "xls": ((b"\xd0\xcf\x11\xe0",), "an old or locked Office file. Save it as CSV or plain text"),
    "zip": ((b"PK\x03\x04",), "a zip archive or a document, not text. Unpack it, or save it as plain text"),
    "svg": ((b"<svg",), "XML. Copy the puzzle into a text file"),
    "rtf": ((b"{\\rtf",), "a rich text (RTF) document. Save it as plain text"),
    "packed": (
        (b"\xfd7zXZ", b"7z\xbc\xaf", b"(\xb5/\xfd", b"BZh91AY"),
        "compressed, and not with gzip. Unpack it",
    ),
    "compiled": (
        (COMPILED_MAGIC,),
        "a compiled word list. Give it as the words, by its own file name and not through a pipe or gzip",
    ),
}


def kind_of(head: bytes) -> str:
    """What a file is by its first bytes, such as "picture" or "zip". Empty if it may be text."""
    # The signatures of WebP, HEIC and BMP could be a row of letters, but for the NUL beside them.
    if 0 in head[:16] and (head[8:12] == b"WEBP" or head[4:8] == b"ftyp" or head[:2] == b"BM"):
        return "picture"
    return next((kind for kind, (starts, _) in _KINDS.items() if head.startswith(starts)), "")


def source_name(origin: Origin) -> str:
    """What messages call this file."""
    if isinstance(origin, str | os.PathLike):
        name = os.fsdecode(origin)
        return "standard input" if name == "-" else name
    if not isinstance(origin, bytes | bytearray | memoryview) and not hasattr(origin, "read"):
        raise TypeError(f"a source must be a path, bytes or a binary file, not {type(origin).__name__}")
    given = getattr(origin, "name", None)
    return given if isinstance(given, str) else "the data"


def stream_lines(path: StrPath, encoding: str | None) -> Iterator[list[str]]:
    """A text file's lines, without their ends, in batches as they arrive."""
    name = source_name(path)
    _check_encoding(encoding)
    chunks = _inflated(_stored(path), name)
    _check_is_text(head := next(chunks, b""), name)
    encoding = encoding and encoding_of(head, name, encoding)
    for text in whole_lines(chain([head] if head else [], chunks), name, encoding, _LONGEST_STREAMED_LINE):
        yield text[:-1].split("\n")


class File:
    """A name, and bytes that are known to be within the limits and can be read more than once."""

    def __init__(
        self,
        origin: Origin,
        encoding: str | None = None,
        *,
        most_lines: int = MAX_CELLS + 10,
        longest_line: int = 3 * MAX_CELLS,
        skips_bad_lines: bool = False,
    ) -> None:
        self.name = source_name(origin)
        self.size = 0
        self._origin = origin
        _check_encoding(encoding)
        self.encoding = encoding  # as the user named it
        self._found_encoding: str | None = None
        self._sample: list[bytes] = []
        self._longest_line = longest_line
        self._skipped: set[int] | None = set() if skips_bad_lines else None
        self.path = os.fsdecode(cast(StrPath, origin)) if _is_regular(origin) else None
        self._piped: list[bytes] | None = None
        self._kept: list[bytes] | None = None
        if _is_regular(origin):
            self._check_size(stored_size := os.path.getsize(cast(StrPath, origin)))
            is_kept = stored_size <= _CHUNK or next(_stored(origin)).startswith(_GZIP)
            self._measure(_stored(origin), most_lines, longest_line, _KEPT_BYTES * is_kept)
        else:
            self._piped = []
            self._measure(self._spool(self._piped), most_lines, longest_line, _KEPT_BYTES)

    def head(self) -> bytes:
        """The first bytes, which tell the format."""
        return next(self.chunks(), b"")

    def data(self) -> bytes:
        """The whole content, after decompression. `size` is its length."""
        return b"".join(self.chunks())

    def chunks(self) -> Iterator[bytes]:
        """The content, after decompression."""
        if self._kept is not None:
            return iter(self._kept)
        return _inflated(_stored(self._origin) if self._piped is None else self._piped, self.name)

    def text(self) -> Iterator[str]:
        """The decoded content, in pieces that each end in `\\n`."""
        encoding = self.text_encoding()
        return whole_lines(self.chunks(), self.name, encoding, self._longest_line, skipped=self._skipped)

    def text_encoding(self, declared: str | None = None) -> str:
        """A page that is saved again as UTF-8 may still declare its old encoding, so UTF-8 comes first."""
        if self._found_encoding is None:
            _check_is_text(sample := b"".join(self._sample), self.name)
            named = self.encoding or (declared if declared and not is_utf8(sample) else None)
            self._found_encoding = encoding_of(sample, self.name, named)
        return self._found_encoding

    def _spool(self, spool: list[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in _stored(self._origin):
            size += len(chunk)
            self._check_size(size)
            spool.append(chunk)
            yield chunk

    def _measure(self, stored: Iterable[bytes], most_lines: int, longest_line: int, most_kept: int) -> None:
        """Measure everything before anything is built from it, so that a bomb costs no memory."""
        kept: list[bytes] = []
        lines = unbroken = 0
        for chunk in _inflated(stored, self.name):
            self.size += len(chunk)
            self._check_size(self.size)
            kept.append(chunk)
            if not self._sample or (len(self._sample) < _SAMPLE_CHUNKS and not chunk.isascii()):
                self._sample.append(chunk)
            if self.size > min(most_kept, most_lines):
                lines += sum(line_ends(part) or part.count(b"\r") for part in kept)
                kept.clear()
            if lines > most_lines:
                raise LimitError(f"{self.name} has more than {most_lines:,} lines; split it up")
            unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
            if unbroken > longest_line:
                raise LimitError(f"{self.name} has a line of more than {longest_line:,} bytes")
        if kept:
            self._kept = kept

    def _check_size(self, size: int) -> None:
        if size > MAX_TEXT_BYTES:
            raise LimitError(f"{self.name} holds more than {MAX_TEXT_BYTES:,} bytes of text; split it up")


def _check_is_text(head: bytes, name: str) -> None:
    if kind := kind_of(head):
        raise InputError(f"{name} is {_KINDS[kind][1]}")


def _check_encoding(encoding: str | None) -> None:
    if not isinstance(encoding, str | None):
        raise TypeError(f"encoding must be a string or None, not {type(encoding).__name__}")
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is not a known text encoding; try one such as utf-8, cp1251 or shift_jis"
        ) from None


def _is_regular(origin: Origin) -> bool:
    is_path = isinstance(origin, str | os.PathLike) and os.fsdecode(origin) != "-"
    return is_path and stat.S_ISREG(os.stat(cast(StrPath, origin)).st_mode)


def _stored(origin: Origin) -> Iterator[bytes]:
    if isinstance(origin, bytes | bytearray | memoryview):
        origin = io.BytesIO(origin)
    if not isinstance(origin, str | os.PathLike):
        if isinstance(origin.read(0), str):
            raise TypeError("the file must be opened in binary mode, with 'rb'")
        while chunk := origin.read(_CHUNK):
            yield chunk
    elif os.fsdecode(origin) != "-":
        with open(origin, "rb") as file:
            yield from iter(lambda: file.read1(_CHUNK), b"")
    elif sys.stdin is None:
        raise InputError("standard input is closed; give a file name in place of -")
    else:
        stdin = cast(io.BufferedReader, sys.stdin.buffer)
        yield from iter(lambda: stdin.read1(_CHUNK), b"")


def _inflated(stored: Iterable[bytes], name: str) -> Iterator[bytes]:
    chunks = _with_whole_head(stored)
    head = next(chunks, b"")
    if head.startswith(_GZIP):
        yield from _with_whole_head(_gunzip(chain([head], chunks), name))
    elif head:
        yield head
        yield from chunks


def _with_whole_head(source: Iterable[bytes]) -> Iterator[bytes]:
    """Make the first chunk long enough to show a signature, but never wait past the end of a line."""
    chunks = iter(source)
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 16 or b"\n" in head:
            break
    if head:
        yield head
        yield from chunks


def _gunzip(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    import zlib

    damaged = f"{name} is a gzip file that is damaged or cut short; get it again"
    member = zlib.decompressobj(wbits=31)
    # What zlib leaves unread it copies, so short slices keep the time linear.
    for data in (chunk[at : at + (1 << 15)] for chunk in chunks for at in range(0, len(chunk), 1 << 15)):
        while True:
            if member.eof:
                if not (data := data.lstrip(b"\0")):
                    break
                member = zlib.decompressobj(wbits=31)
            try:
                text = member.decompress(data, _CHUNK)
            except zlib.error:
                raise InputError(damaged) from None
            data = member.unused_data if member.eof else member.unconsumed_tail
            if text:
                yield text
            elif not data:
                break
    if not member.eof:
        raise InputError(damaged)
