"""Where bytes come from: a file, a pipe or standard input, gzipped or not."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeAlias, cast

from wordsolver._core.tally import line_ends
from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_TEXT_BYTES
from wordsolver.reading.decoding import COMPILED_MAGIC, Decoder

__all__ = ["COMPILED_MAGIC", "Source", "StrPath", "is_compiled", "source_name", "stream_lines"]

StrPath: TypeAlias = str | os.PathLike[str]

_CHUNK = 1 << 18
_LONGEST_STREAMED_LINE = 1 << 26

# Text up to this size is kept from the first reading. Larger text is read again when it is needed.
_KEPT_BYTES = 1 << 25


def source_name(path: StrPath) -> str:
    """What messages call this file."""
    name = os.fsdecode(path)
    return "standard input" if name == "-" else name


def is_compiled(path: StrPath) -> bool:
    """Whether this is a file written by `Lexicon.save`. A pipe is left unread, and is not one."""
    if not _is_regular(path):
        return False
    with open(path, "rb") as file:
        return file.read(len(COMPILED_MAGIC)) == COMPILED_MAGIC


def stream_lines(path: StrPath, encoding: str | None) -> Iterator[list[str]]:
    """A text file's lines, without their ends, in batches as they arrive."""
    name = source_name(path)
    decoder = Decoder(name, encoding, _LONGEST_STREAMED_LINE)
    for text in decoder.whole_lines(_inflated(_stored(path), name)):
        yield text[:-1].split("\n")


class Source:
    """A file that is known to be within the limits, and that can be read more than once."""

    def __init__(self, path: StrPath, encoding: str | None, *, most_lines: int, longest_line: int) -> None:
        self.name = source_name(path)
        self.size = 0
        self._path = path
        self._decoder = Decoder(self.name, encoding, longest_line)
        self._piped: list[bytes] | None = None
        self._kept: list[bytes] | None = None
        if _is_regular(path):
            self._check_size(os.path.getsize(path))
            self._survey(_stored(path), most_lines, longest_line)
        else:
            self._piped = []
            self._survey(self._spool(self._piped), most_lines, longest_line)

    def chunks(self) -> Iterator[bytes]:
        """The content, after decompression."""
        if self._kept is not None:
            return iter(self._kept)
        return _inflated(_stored(self._path) if self._piped is None else self._piped, self.name)

    def text(self) -> Iterator[str]:
        """The decoded content, in pieces that each end in `\\n`."""
        return self._decoder.whole_lines(self.chunks())

    def is_zip(self) -> bool:
        return next(self.chunks(), b"").startswith(b"PK\x03\x04")

    def _spool(self, spool: list[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in _stored(self._path):
            size += len(chunk)
            self._check_size(size)
            spool.append(chunk)
            yield chunk

    def _survey(self, stored: Iterable[bytes], most_lines: int, longest_line: int) -> None:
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


def _is_regular(path: StrPath) -> bool:
    return os.fsdecode(path) != "-" and stat.S_ISREG(os.stat(path).st_mode)


def _stored(path: StrPath) -> Iterator[bytes]:
    if os.fsdecode(path) != "-":
        with open(path, "rb") as file:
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
