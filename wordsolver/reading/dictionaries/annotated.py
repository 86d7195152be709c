"""Lists with more on the line than the word: a count, a tag or a definition, before it or after it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import methodcaller

from wordsolver._core.columns import Columns
from wordsolver.errors import LimitError, quoted
from wordsolver.feedback import note
from wordsolver.limits import MAX_WORDS
from wordsolver.model.compiling import Batch
from wordsolver.reading.dictionaries.fields import Layout, split, tokens_of
from wordsolver.reading.dictionaries.roles import LONG, NUMBER, TAG, most, mostly, names_words
from wordsolver.reading.dictionaries.separated import partly_defined, with_separator
from wordsolver.reading.dictionaries.spaced import with_definitions, with_numbers_or_tags

# These may part some of a line's fields while spaces part the others, as in `run/VERB 120`.
_MARKS = ",;|/_:="
_SPACES = "\xa0\u202f\u3000"
_COMMENTS = ("#", "//", ";;")
_MAX_PREAMBLE = 40


def find_layout(lines: Sequence[str]) -> Layout | None:
    """How these first lines of a list are laid out, if each has one word and something about it."""
    filled = [line.strip(" ") for line in lines if line.strip() and not line.startswith(_COMMENTS)]
    if len(filled) < 2:
        return None
    # The first line may name the columns, and a long list may have a preamble.
    body = (
        filled[_MAX_PREAMBLE :: len(filled) // 200 + 1] if len(filled) > LONG + _MAX_PREAMBLE else filled[1:]
    )
    ungrouped = re.sub(r"(?<=\d),(?=\d{3}\b)", "", "\n".join(body)).split("\n")  # 1,200 is one field
    layout = with_separator(filled[0], body, ungrouped)
    rows = body if len(body) >= LONG else filled
    # With more than one kind of separator, what one of them takes for the word may be several fields.
    marks = "".join(mark for mark in _MARKS if mostly([line for line in ungrouped if mark in line], body))
    for some in ("", marks) if marks else ("",):
        spaced = with_numbers_or_tags(filled[0], rows, some)
        if spaced and (not layout or _is_finer(spaced, layout, body)):
            layout = spaced
    layout = layout or with_definitions(rows, 0) or with_definitions(rows, -1) or partly_defined(body)
    return layout and layout._replace(start=_start(lines, layout))


def note_layout(name: str, layout: Layout, lines: Sequence[str]) -> None:
    """Tell of what was skipped above the entries, and of a reading that could be wrong."""
    for number, line in enumerate(lines[: layout.start], 1):
        if line.strip() and not line.startswith(_COMMENTS):
            note(f"{name}: skipped the heading on line {number} ({quoted(line.strip())})", "skipped", number)
            break
    line = lines[layout.start].strip(" ")
    fields, example = split(line, layout), f"each line such as {quoted(line.strip())}"
    if layout.is_guess and layout.separator == " " and layout.definition:
        end = "first" if layout.word.start == 0 else "last"
        taken = f"took the {end} word of {example}, and the rest as its definition"
        note(f"{name}: {taken}, which is a guess", "guess")
    elif layout.is_guess or (layout.counts and layout.counts.is_guess):
        taken = f"took {quoted(' '.join(fields[layout.word]))} as the word"
        if layout.counts:
            taken += f" and {quoted(''.join(fields[layout.counts.at :][:1]))} as the count"
        remedy = "To settle it, name the columns in a first line, with 'word' and 'count' among them"
        note(f"{name}: from {example}, {taken}, which is a guess. {remedy}", "guess")


def read_words(pieces: Iterable[str], layout: Layout) -> Iterator[Batch]:
    """The words of whole lines, with their ranks and definitions if the lines have them."""
    at, counts_up, point, _ = layout.counts or (None, False, ".", False)
    columns = Columns(layout.separator.encode(), layout.word, layout.definition, at, counts_up, point)
    for space in _SPACES + layout.marks + "\t" * (layout.separator != "\t"):
        pieces = map(methodcaller("replace", space, " "), pieces)
    taken = (columns.take(piece.encode()) for piece in pieces)
    if layout.counts is None:
        yield from taken
        return
    # A count means something only beside all the others.
    everything, before = [], 0
    for batch in taken:
        everything.append((batch, columns.lines - before))
        if (before := columns.lines) > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
    for (words, details, definitions), lines in everything:
        yield words, columns.ranked(lines, details), definitions


def _is_finer(spaced: Layout, other: Layout, lines: Sequence[str]) -> bool:
    """Whether `spaced` finds single words, where `other` finds more than a word or misses the count."""

    def taken(layout: Layout, part: slice) -> list[str]:
        return [" ".join(split(line, layout)[part]) for line in lines]

    def is_single(text: str) -> bool:
        return tokens_of(text, spaced.marks) == [text]

    if not most(is_single, taken(spaced, spaced.word)):
        return False
    if other.definition:
        shared = set.intersection(*(set(text.split()) for text in taken(other, other.definition)))
        if not spaced.counts or any(text.islower() and not TAG.fullmatch(text) for text in shared):
            return False  # `entry number 12` is text, while `noun 12` is a tag and a count
    is_coarse = most(lambda text: not is_single(text), taken(other, other.word))
    return is_coarse or (spaced.counts is not None and other.counts is None)


def _start(lines: Sequence[str], layout: Layout) -> int:
    """The first line that is an entry."""
    is_sparse = layout.definition is not None and any(map(str.isalpha, lines[1:]))
    for at, line in enumerate(lines[:_MAX_PREAMBLE]):
        fields = split(line.strip(" "), layout)
        if is_sparse and line.isalpha() and not names_words(line):
            return at  # one of the words that have no definition
        if len(fields) < 2 or line.startswith(_COMMENTS) or len(fields) <= layout.word.start:
            continue
        if at < len(lines) - 1 and _is_heading(fields, layout):
            return at + 1
        if layout.counts is not None:
            if -len(fields) <= layout.counts.at < len(fields) and NUMBER.fullmatch(fields[layout.counts.at]):
                return at
        elif not _is_title(lines, at):
            return at
    return 0


def _is_heading(fields: list[str], layout: Layout) -> bool:
    """`word,count` names the columns, while `word,5120` and `WORD a unit of language` are entries."""
    is_entry = any(NUMBER.fullmatch(field) or TAG.fullmatch(field) for field in fields)
    is_entry |= layout.is_guess and layout.separator == " "
    return names_words(fields[layout.word.start]) and not is_entry


def _is_title(lines: Sequence[str], at: int) -> bool:
    """Whether it stands alone above entries that do not."""
    return len(lines) > at + 3 and not lines[at + 1].strip() and all(lines[at + 2 : at + 4])
