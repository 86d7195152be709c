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
from wordsolver.reading.decoding import COMPILED_MAGIC, Decoder

__all__ = [
    "COMPILED_MAGIC",
    "File",
    "Origin",
    "StrPath",
    "source_name",
    "stream_lines",
]

StrPath: TypeAlias = str | os.PathLike[str]
Origin: TypeAlias = StrPath | bytes | BinaryIO  # the path `-` is standard input

_CHUNK = 1 << 18
_LONGEST_STREAMED_LINE = 1 << 26

# Text up to this size is kept from the first reading. Larger text is read again when it is needed.
_KEPT_BYTES = 1 << 25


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
    decoder = Decoder(name, encoding, _LONGEST_STREAMED_LINE)
    for text in decoder.whole_lines(_inflated(_stored(path), name)):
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
        self._decoder = Decoder(self.name, encoding, longest_line, skips_bad_lines)
        self.encoding = encoding  # as the user named it
        self.path = os.fsdecode(cast(StrPath, origin)) if _is_regular(origin) else None
        self._piped: list[bytes] | None = None
        self._kept: list[bytes] | None = None
        if _is_regular(origin):
            self._check_size(os.path.getsize(cast(StrPath, origin)))
            self._measure(_stored(origin), most_lines, longest_line)
        else:
            self._piped = []
            self._measure(self._spool(self._piped), most_lines, longest_line)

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
        return self._decoder.whole_lines(self.chunks())

    def _spool(self, spool: list[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in _stored(self._origin):
            size += len(chunk)
            self._check_size(size)
            spool.append(chunk)
            yield chunk

    def _measure(self, stored: Iterable[bytes], most_lines: int, longest_line: int) -> None:
        """Measure everything before anything is built from it, so that a bomb costs no memory."""
        kept: list[bytes] = []
        lines = unbroken = 0
        for chunk in _inflated(stored, self.name):
            self.size += len(chunk)
            self._check_size(self.size)
            kept.append(chunk)
            if self.size > min(_KEPT_BYTES, most_lines):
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
    if head.startswith(b"\x1f\x8b"):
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
