"""A word list of any size, from its bytes to clean entries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from wordsolver.errors import LimitError, quoted
from wordsolver.limits import MAX_LETTERS, MAX_WORDS
from wordsolver.reading.complaints import naming, note_skipped
from wordsolver.reading.files import Source, StrPath

_LONGEST_LINE = 1 << 25
_ABSURD_ENTRY = 8 * MAX_LETTERS
_PIECE = 1 << 19

# The layout is judged on this many lines. Only a list that ends within them is searched for headings
# all the way down: a longer one is a dictionary, and has them at its top if at all.
_SAMPLE_LINES = 1000

_SPACES = "\t\xa0\u2003\u2009\u200b\u200e\u200f\u202f\u3000"


def open_words(path: StrPath, encoding: str | None) -> Source:
    return Source(path, encoding, most_lines=MAX_WORDS, longest_line=_LONGEST_LINE)


def read_entries(path: StrPath, encoding: str | None) -> Iterator[str]:
    """Pieces of text that end in `\\n` and hold one entry a line, or a blank line."""
    return entries_of(open_words(path, encoding))


def entries_of(source: Source) -> Iterator[str]:
    """`read_entries` for a file that is open already."""
    if source.is_zip():
        from wordsolver.reading.workbooks import read_sheets

        for title, text in read_sheets(source):
            yield from _split(f"{source.name}, sheet {title!r}", iter([text]), source)
        return
    for piece in _split(source.name, source.text(), source):
        _check_entries(source.name, piece)
        yield piece


def _check_entries(name: str, piece: str) -> None:
    """Refuse an entry that is far past the limit before any time goes into folding it."""
    for start in range(0, len(piece) - _ABSURD_ENTRY, _ABSURD_ENTRY):
        stop = start + _ABSURD_ENTRY
        if piece.find("\n", start, stop) < 0 and piece.find(" ", start, stop) < 0:
            entry = piece[piece.rfind("\n", 0, start) + 1 : stop]
            raise LimitError(
                f"{name}: the entry {quoted(entry)} has more than {MAX_LETTERS:,} letters; "
                "put one word on each line"
            )


def _split(name: str, pieces: Iterator[str], source: Source) -> Iterator[str]:
    head = ""
    for piece in pieces:
        head += piece
        if head.count("\n", 0, _PIECE) > _SAMPLE_LINES or len(head) > _PIECE:
            break
    *lines, tail = head.split("\n", _SAMPLE_LINES)
    if all(line.isalpha() or not line for line in lines):
        yield from _bounded(map(_stripped, chain([head], pieces)))
        return

    from wordsolver.reading import literals, rows, wordlists

    if literals.starts_like_code(head):
        head = "".join([head, *pieces]) if source.size <= literals.LONGEST_TEXT else head
        if words := _literal_words(name, head, source.size):
            yield from _bounded(["\n".join(" ".join(word.split()) for word in words) + "\n"])
            return
        *lines, tail = head.split("\n", _SAMPLE_LINES)

    lines = [rows.plain(line) for line in lines]
    layout, skipped = wordlists.split_list(lines, is_whole=not tail)
    note_skipped(name, skipped, head.split("\n", _SAMPLE_LINES))
    text = chain(["".join(line + "\n" for line in lines), tail], pieces)
    if layout == wordlists.Layout():
        yield from _bounded(map(_stripped, text))
        return
    if layout.separator and source.size > 2 * MAX_WORDS:
        _check_count(source, layout.separator)
    for piece in _bounded(text, layout.separator if layout.column is None else ""):
        entries = ("\n".join(layout.entries(line)) for line in rows.plain(piece)[:-1].split("\n"))
        yield "\n".join(entries) + "\n"


def _literal_words(name: str, text: str, size: int) -> Sequence[str] | None:
    from wordsolver.reading import literals

    with naming(name):
        literals.check_length(size)
        return literals.literal_words(text)


def _check_count(source: Source, separator: str) -> None:
    count = 0
    for chunk in source.chunks():
        count += chunk.count(separator.encode()) + chunk.count(b"\n")
        if count > MAX_WORDS:
            raise LimitError(f"{source.name} has more than {MAX_WORDS:,} words; split it up")


def _stripped(text: str) -> str:
    """Strip every line. In a clean dictionary there is nothing to do, and a few scans show it."""
    padded = " " in text and (text[0] == " " or " \n" in text or "\n " in text)
    if padded or any(space in text for space in _SPACES):
        return "\n".join([line.strip().strip(_SPACES) for line in text.split("\n")])
    return text


def _bounded(pieces: Iterable[str], separator: str = "") -> Iterator[str]:
    """Cut long pieces at a line end, or failing that at a separator."""
    for piece in pieces:
        start = 0
        while len(piece) - start > _PIECE:
            end = piece.rfind("\n", start, start + _PIECE)
            if end < 0 and separator:
                end = piece.rfind(separator, start, start + _PIECE)
            if end < 0:
                end = piece.index("\n", start)
            yield piece[start:end] + "\n"
            start = end + 1
        if start < len(piece):
            yield piece[start:]
