"""A word list of any size, from its bytes to clean entries."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.limits import MAX_LETTERS, MAX_WORDS
from wordsolver.model.compiling import Chunk
from wordsolver.reading.files import File, Origin
from wordsolver.reading.sources import format_of

_LONGEST_LINE = 1 << 25
_ABSURD_ENTRY = 8 * MAX_LETTERS
_PIECE = 1 << 19
_SAMPLE_LINES = 1000  # the layout is judged on these, and a longer list is a dictionary

_SPACES = "\t\xa0\u2003\u2009\u200b\u200e\u200f\u202f\u3000"
_PARTING_MARK = r"[^\w '.\x80-\U0010ffff-]|_|  |\. "


def open_words(origin: Origin, encoding: str | None) -> File:
    return File(origin, encoding, most_lines=MAX_WORDS, longest_line=_LONGEST_LINE, skips_bad_lines=True)


def read_entries(origin: Origin, encoding: str | None) -> Iterator[Chunk]:
    """Pieces that end in `\\n` and hold one entry a line, or a blank line, with any ranks and definitions."""
    return chunks_of(open_words(origin, encoding))


def chunks_of(file: File) -> Iterator[Chunk]:
    """`read_entries` for a file that is open already."""
    if (forms := _hunspell_words(file)) is not None:
        yield from forms
    elif format_of(file) != "text":
        yield from _typed_list(file)
    else:
        for chunk in _text_words(file):
            _check_entries(file.name, chunk if isinstance(chunk, str) else chunk[0])
            yield chunk


def _hunspell_words(file: File) -> Iterator[str] | None:
    """A `.dic` starts with its number of stems. Under another name, its flags must show what it is."""
    name = file.name.lower().removesuffix(".gz")
    count, _, rest = file.head()[:4096].removeprefix(b"\xef\xbb\xbf").partition(b"\n")
    is_counted = count.strip().isdigit()
    if name.endswith(".aff") and b"SFX" in file.head():
        raise InputError(f"{file.name} holds only a Hunspell dictionary's affixes; give the .dic beside it")
    if not name.endswith(".dic") and not (is_counted and 5 * rest.count(b"/") > rest.count(b"\n") > 2):
        return None

    from wordsolver.reading.dictionaries import hunspell

    if path := hunspell.affix_path(file):
        return hunspell.read_forms(file, File(path))
    return hunspell.read_stems(file) if is_counted else None


def _text_words(file: File) -> Iterator[Chunk]:
    pieces, head = file.text(), ""
    for piece in pieces:
        head += piece
        if head.count("\n", 0, _PIECE) > _SAMPLE_LINES or len(head) > _PIECE:
            break
    *lines, tail = head.split("\n", _SAMPLE_LINES)

    def starting_at(start: int) -> Iterator[str]:
        # Lines that are left out stay as blank ones, so that an error names the right line.
        return _bounded(chain(["\n".join([""] * start + lines[start:] + [tail])], pieces))

    if all(line.isalpha() or not line for line in lines):
        return map(_stripped, starting_at(0))

    from wordsolver.reading.dictionaries import annotated

    is_code = head.lstrip()[:1] in "[{" or "= [" in head[:200]
    if not is_code and (layout := annotated.find_layout(lines)):
        annotated.note_layout(file.name, layout, lines)
        return annotated.read_words(file.name, starting_at(layout.start), layout)
    if (
        tail
        and not is_code
        and 2 * sum(bool(re.search(_PARTING_MARK, s.strip())) for s in lines) < len(lines)
    ):
        return map(_stripped, starting_at(_after_comments(lines)))
    _check_count(file)
    return _typed_list(file)


def _after_comments(lines: list[str]) -> int:
    """Where a dictionary's entries start."""
    for at, line in enumerate(lines):
        if (
            not line.startswith(("# ", "## ", "// "))
            and not line.rstrip().endswith(":")
            and line.strip("-=# ")
        ):
            return at
    return 0


def _typed_list(file: File) -> Iterator[Chunk]:
    """A list that is data, or that a person laid out, which the puzzle reader splits."""
    from wordsolver.reading.dictionaries.annotated import read_table
    from wordsolver.reading.word_files import read_list

    tables, words = read_list(file)
    for table in tables:
        yield from read_table(table)
    yield from _bounded(["".join(word + "\n" for word in words)])


def _check_count(file: File) -> None:
    count = 0
    for chunk in file.chunks():
        count += chunk.count(b",") + chunk.count(b"\n")
        if count > MAX_WORDS:
            raise LimitError(f"{file.name} has more than {MAX_WORDS:,} words; split it up")


def _check_entries(name: str, piece: str | bytes) -> None:
    """Refuse an entry that is far past the limit before any time goes into folding it."""
    if isinstance(piece, bytes):
        step = _ABSURD_ENTRY // 2
        if all(piece.find(b"\n", at, at + step) >= 0 for at in range(0, len(piece), step)):
            return
        piece = piece.decode()
    for start in range(0, len(piece) - _ABSURD_ENTRY, _ABSURD_ENTRY):
        stop = start + _ABSURD_ENTRY
        if piece.find("\n", start, stop) < 0 and piece.find(" ", start, stop) < 0:
            entry = piece[piece.rfind("\n", 0, start) + 1 : stop]
            raise LimitError(
                f"{name}: the entry {quoted(entry)} has more than {MAX_LETTERS:,} letters; "
                "put one word on each line"
            )


def _stripped(text: str) -> str:
    """Strip every line. In a clean dictionary there is nothing to do, and a few scans show it."""
    padded = " " in text and (text[0] == " " or " \n" in text or "\n " in text)
    if padded or any(space in text for space in _SPACES):
        return "\n".join([line.strip().strip(_SPACES) for line in text.split("\n")])
    return text


def _bounded(pieces: Iterable[str]) -> Iterator[str]:
    """Cut long pieces at a line end."""
    for piece in pieces:
        start = 0
        while start < len(piece):
            end = piece.rfind("\n", start, start + _PIECE) + 1 or piece.index("\n", start) + 1
            yield piece[start:end]
            start = end
