"""A word list of any size, from its bytes to clean entries."""

from collections.abc import Iterable, Iterator
from itertools import chain

from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.feedback import note
from wordsolver.limits import MAX_LETTERS, MAX_WORDS
from wordsolver.model.compiling import Chunk
from wordsolver.reading.files import Origin, Source, StrPath
from wordsolver.reading.sources import format_of

_LONGEST_LINE = 1 << 25
_ABSURD_ENTRY = 8 * MAX_LETTERS
_PIECE = 1 << 19

# The layout is judged on this many lines. Only a list that ends within them is searched for headings
# all the way down: a longer one is a dictionary, and has them at its top if at all.
_SAMPLE_LINES = 1000

_PLAIN_MARKS = frozenset(" '-.")
_SPACES = "\t\xa0\u2003\u2009\u200b\u200e\u200f\u202f\u3000"


def open_words(path: Origin, encoding: str | None) -> Source:
    return Source(path, encoding, most_lines=MAX_WORDS, longest_line=_LONGEST_LINE, skips_bad_lines=True)


def read_entries(path: StrPath, encoding: str | None) -> Iterator[Chunk]:
    """Pieces of text that end in `\\n` and hold one entry a line, or a blank line."""
    return chunks_of(open_words(path, encoding))


def chunks_of(source: Source) -> Iterator[Chunk]:
    """`read_entries` for a file that is open already."""
    if (forms := _hunspell_words(source)) is not None:
        yield from forms
        return
    if format_of(source) != "text":
        yield from _typed_list(source)
        return
    for piece in _split(source.text(), source):
        _check_entries(source.name, piece if isinstance(piece, str) else piece[0])
        yield piece


def _hunspell_words(file: Source) -> Iterator[str] | None:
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
        return hunspell.read_forms(file, path)
    return hunspell.read_stems(file) if is_counted else None


def _annotated_words(file: Source, lines: list[str], rest: Iterable[str]) -> Iterator[Chunk] | None:
    from wordsolver.reading.dictionaries import annotated

    if (layout := annotated.find_layout(lines)) is None:
        return None
    if layout.is_guess:
        end = "last" if layout.first < 0 else "first"
        example = quoted(lines[layout.start].strip())
        note(
            f"{file.name}: took the {end} word of each line such as {example}, and the rest as its definition"
        )
    head = "\n" * layout.start + "".join(line + "\n" for line in lines[layout.start :])
    return annotated.read_words(_bounded(chain([head], rest)), layout)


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


def _split(pieces: Iterator[str], source: Source) -> Iterator[Chunk]:
    head = ""
    for piece in pieces:
        head += piece
        if head.count("\n", 0, _PIECE) > _SAMPLE_LINES or len(head) > _PIECE:
            break
    *lines, tail = head.split("\n", _SAMPLE_LINES)
    if all(line.isalpha() or not line for line in lines):
        yield from _bounded(map(_stripped, chain([head], pieces)))
        return

    is_code = head.lstrip()[:1] in "[{" or "= [" in head[:200]
    if not is_code and (words_alone := _annotated_words(source, lines, chain([tail], pieces))) is not None:
        yield from words_alone
    elif (
        tail
        and not is_code
        and 2 * sum(not _PLAIN_MARKS.issuperset(_marks(line)) for line in lines) < len(lines)
    ):
        top = next((at for at, line in enumerate(lines[:20]) if line.isalpha()), 0)
        kept = ["" if at < top and _is_comment(line) else line for at, line in enumerate(lines)]
        yield from _bounded(map(_stripped, chain(["\n".join([*kept, tail])], pieces)))
    else:
        _check_count(source, ",")
        yield from _typed_list(source)


def _marks(line: str) -> set[str]:
    """The ASCII marks in a line, which may part it into entries. Two spaces count as a tab."""
    return {
        c for c in line.strip().replace("  ", "\t").replace(". ", "\t") if c.isascii() and not c.isalnum()
    }


def _is_comment(line: str) -> bool:
    return line.startswith(("# ", "## ", "// ")) or line.rstrip().endswith(":") or not line.strip("-=#")


def _typed_list(file: Source) -> Iterator[str]:
    """A list as a person laid it out, which the puzzle reader splits."""
    from wordsolver.reading.word_files import read_list

    return _bounded(["".join(word + "\n" for word in read_list(file))])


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
