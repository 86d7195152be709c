"""Bytes to text: the encoding, the line ends, and files that are not text at all."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from wordsolver._core.tally import line_ends
from wordsolver.errors import InputError, LimitError
from wordsolver.feedback import note

COMPILED_MAGIC = b"\x89WSLEX\r\n"

_PICTURE = "an image, not text. Type its letters into a text file, or run it through OCR first"
_NOT_TEXT = (
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"), _PICTURE),
    ((b"%PDF-",), "a PDF, not text. Copy its text into a text file"),
    ((b"<svg",), "XML. Copy the puzzle into a text file"),
    ((b"{\\rtf",), "a rich text (RTF) document. Save it as plain text"),
    ((b"\xd0\xcf\x11\xe0",), "an old or locked Office file. Save it as .xlsx, CSV or plain text"),
    ((b"PK\x03\x04",), "a zip archive or a document, not text. Unpack it, or save it as plain text"),
    ((b"\xfd7zXZ", b"7z\xbc\xaf", b"(\xb5/\xfd", b"BZh91AY"), "compressed, and not with gzip. Unpack it"),
    (
        (COMPILED_MAGIC,),
        "a compiled word list. Give it as the words, by its own file name and not through a pipe or gzip",
    ),
)

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)

_TELLING_BYTES = 1 << 14
_ASCII = bytes(range(128))
_STRAY_BYTES = 3  # so few are damage in a file of any size, and no sign of another encoding
_BAD_LINE = "(?m)^.*[\0\udc80-\udcff].*"
_ADVICE = "name its encoding with --encoding, or save it as UTF-8"


def tidy(text: str) -> str:
    """Make the rarer line ends `\\n`, and drop byte order marks and the DOS end-of-file mark."""
    for characters, replacement in (("\v\f\x85\u2028\u2029", "\n"), ("\ufeff\x1a", "")):
        for character in characters:
            # A search is many times faster than a `replace` that finds nothing.
            if character in text:
                text = text.replace(character, replacement)
    return text


class _Reading:
    """What one pass over a file has met. It is kept from the bytes, which are quicker to search than text."""

    lines = 0
    lines_before = 0  # the latest chunk
    may_be_damaged = False


class Decoder:
    """Decodes one file, as often as needed. A guess at its encoding is made and told only once."""

    def __init__(
        self, name: str, encoding: str | None, longest_line: int, skips_bad_lines: bool = False
    ) -> None:
        if encoding is not None:
            _check_encoding(encoding)
        self._name = name
        self._encoding = encoding
        self._longest_line = longest_line
        self._skips_bad_lines = skips_bad_lines
        self._has_told = False

    def whole_lines(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """The text in pieces that each end in `\\n`, the only line end left."""
        reading = _Reading()
        pieces = self._pieces(chunks, reading)
        return self._without_bad_lines(pieces, reading) if self._skips_bad_lines else pieces

    def _without_bad_lines(self, pieces: Iterable[str], reading: _Reading) -> Iterator[str]:
        """Blank each line with a byte that is not text. Many such lines mean that the encoding is wrong."""
        bad = first = 0
        for piece in pieces:
            if reading.may_be_damaged and (found := re.search(_BAD_LINE, piece)):
                first = first or reading.lines_before + piece.count("\n", 0, found.start()) + 1
                piece, count = re.subn(_BAD_LINE, "", piece)
                bad += count
            yield piece
        if bad > max(reading.lines // 100, min(_STRAY_BYTES, (reading.lines + 1) // 2)):
            raise self._not_text(first)
        if bad and not self._has_told:
            self._has_told = True
            others = f", and {bad - 1:,} more like it" if bad > 1 else ""
            cause = f"which is not {self._encoding or 'utf-8'} text"
            note(f"{self._name}: skipped line {first}, {cause}{others}", "skipped", first)

    def _not_text(self, line: int) -> InputError:
        return InputError(
            f"{self._name}, line {line}: this is not {self._encoding or 'utf-8'} text; {_ADVICE}"
        )

    def _pieces(self, chunks: Iterable[bytes], reading: _Reading) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        partial: list[str] = []
        length = 0
        for text in self._decode(chunks, reading):
            if reading.may_be_damaged and "\0" in text and not self._is_stray(text.count("\0")):
                raise InputError(f"{self._name} holds binary data, not text. If it is text, {_ADVICE}")
            text = tidy(newlines.decode(text))
            end = text.rfind("\n") + 1
            if end:
                yield "".join([*partial, text[:end]])
                partial, length = [], 0
            partial.append(text[end:])
            length += len(text) - end
            if length > self._longest_line:
                raise LimitError(f"{self._name} has a line of more than {self._longest_line:,} characters")
        if last := "".join(partial):
            yield last + "\n"

    def _decode(self, source: Iterable[bytes], reading: _Reading) -> Iterator[str]:
        chunks = iter(source)
        head = next(chunks, b"")
        self._inspect(head)
        decoder = None
        for chunk in chain([head], chunks, [b""]):
            if self._encoding is None and not chunk.isascii():
                # ASCII suits every candidate, so the guess can wait for the first other byte.
                chunk = self._telling(chunk, chunks)
                self._encoding = self._guess(chunk)
            if self._encoding is None:
                text = chunk.decode("ascii")
            else:
                decoder = decoder or codecs.getincrementaldecoder(self._encoding)()
                try:
                    text = self._decoded(decoder, chunk, reading)
                except UnicodeError as error:
                    line = reading.lines + chunk.count(b"\n", 0, getattr(error, "start", 0)) + 1
                    raise self._not_text(line) from None
            reading.lines_before = reading.lines
            reading.lines += line_ends(chunk) or chunk.count(b"\r")
            reading.may_be_damaged |= b"\0" in chunk
            yield text

    def _decoded(self, decoder: codecs.IncrementalDecoder, chunk: bytes, reading: _Reading) -> str:
        state = decoder.getstate()
        try:
            return decoder.decode(chunk, not chunk)
        except UnicodeDecodeError:
            if not self._skips_bad_lines:
                raise
        reading.may_be_damaged, decoder.errors = True, "surrogateescape"
        decoder.setstate(state)
        return decoder.decode(chunk, not chunk)

    def _is_stray(self, count: int) -> bool:
        return self._skips_bad_lines and count <= _STRAY_BYTES

    def _telling(self, chunk: bytes, chunks: Iterator[bytes]) -> bytes:
        """The chunk, and as many more as it takes to tell the encoding from more than a stray byte."""
        while chunk[-1] > 127 and len(chunk) < _TELLING_BYTES and (more := next(chunks, b"")):
            chunk += more
        parts, others = [chunk], len(chunk.translate(None, _ASCII))
        while self._is_stray(others // 4) and (more := next(chunks, b"")):
            parts.append(more)
            others += 0 if more.isascii() else len(more.translate(None, _ASCII))
        return b"".join(parts)

    def _inspect(self, head: bytes) -> None:
        for signatures, what in _NOT_TEXT:
            if head.startswith(signatures):
                raise InputError(f"{self._name} is {what}")
        if _is_other_picture(head):
            raise InputError(f"{self._name} is {_PICTURE}")
        for mark, encoding in _MARKS:
            if head.startswith(mark):
                self._encoding = encoding
                return
        is_damaged = len(head) > 64 and self._is_stray(head.count(0))
        if self._encoding is None and b"\0" in head and not is_damaged:
            self._encoding = _unmarked_utf16(head[:4096])
            if self._encoding is None:
                raise InputError(f"{self._name} holds binary data, not text. If it is text, {_ADVICE}")
            note(f"{self._name} has no byte order mark; reading it as {self._encoding.upper()}")

    def _guess(self, chunk: bytes) -> str:
        text = codecs.utf_8_decode(chunk, "replace", len(chunk) < _TELLING_BYTES)[0]
        broken = text.count("\ufffd") - chunk.count("\ufffd".encode())
        sound = len(text) - len(text.encode("ascii", "ignore")) - broken
        # Mostly sound UTF-8 is damaged UTF-8. Any other reading would garble it in silence.
        if sound >= broken:
            return "utf-8"
        note(f"{self._name} is not UTF-8; reading it as Windows-1252 (cp1252). If wrong, use --encoding")
        return "cp1252"


def _check_encoding(encoding: str) -> None:
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a string or None, not {type(encoding).__name__}")
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is not a known text encoding; try one such as utf-8, cp1251 or shift_jis"
        ) from None


def _is_other_picture(head: bytes) -> bool:
    """WebP, HEIC and BMP, whose first bytes alone could be a row of letters."""
    return b"\0" in head[:16] and (head[8:12] == b"WEBP" or head[4:8] == b"ftyp" or head[:2] == b"BM")


def _unmarked_utf16(head: bytes) -> str | None:
    """Spaces, line ends and Latin letters all have a zero as their high byte. A stray NUL is not enough."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if min(even, odd) * 2 >= max(even, odd) or max(even, odd) * 100 < len(head):
        return None
    if (even + odd) * 8 < len(head) and not head.translate(None, b"\0\t\r\n" + bytes(range(32, 127))):
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    text = head.decode(encoding, "ignore")
    return encoding if "\n" in text or "\r" in text or text.isascii() else None
