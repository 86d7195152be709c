"""Lists with more on the line than the word: a count, a tag or a definition, before it or after it."""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from operator import methodcaller

from wordsolver._core.columns import NO_COUNTS, Columns
from wordsolver.errors import LimitError, quoted
from wordsolver.feedback import note
from wordsolver.limits import MAX_WORDS
from wordsolver.model.compiling import CountedBatch, batch_with
from wordsolver.reading.dictionaries.counts import are_places
from wordsolver.reading.dictionaries.fields import (
    LEADER,
    Layout,
    Table,
    is_column_name,
    may_be_heading,
    split,
    tokens_of,
)
from wordsolver.reading.dictionaries.roles import LONG, NUMBER, TAG, most, mostly, names_words
from wordsolver.reading.dictionaries.separated import as_glossary, is_entry, with_separator
from wordsolver.reading.dictionaries.spaced import (
    with_definitions,
    with_numbers_or_tags,
    with_some_definitions,
)

# These may part some of a line's fields while spaces part the others, as in `run/VERB 120`.
_MARKS = ",;|/_:="
_SPACES = "\xa0\u202f\u3000"
_COMMENTS = ("#", "//", ";;")
_MAX_PREAMBLE = 40
_SAMPLE_LINES = 1000
_NO_COUNT = struct.pack("d", float("nan"))


def find_layout(lines: Sequence[str]) -> Layout | None:
    """How a list is laid out, if each of its first lines has one word and something about it."""
    top = _heading_under_title(lines)
    lines = lines[top : top + _SAMPLE_LINES]
    filled = [line.strip(" ") for line in lines if line.strip() and not line.startswith(_COMMENTS)]
    if len(filled) < 2:
        return None
    layout = _full_layout(filled) or _sparse_layout(filled)
    if not layout and most(LEADER.match, filled[1:]):
        lines = [LEADER.sub("", line) for line in lines]
        layout = as_glossary([LEADER.sub("", line) for line in filled if LEADER.match(line)])
        layout = layout and layout._replace(has_leaders=True)
    return layout and layout._replace(start=top + _start(lines, layout))


def _full_layout(filled: Sequence[str]) -> Layout | None:
    """The layout, if nearly all the lines have all its fields."""
    # The first line may name the columns, and a long list may have a preamble.
    body = list(
        filled[_MAX_PREAMBLE :: len(filled) // 200 + 1] if len(filled) > LONG + _MAX_PREAMBLE else filled[1:]
    )
    ungrouped = re.sub(r"(?<=\d),(?=\d{3}\b)", "", "\n".join(body)).split("\n")  # 1,200 is one field
    layout = with_separator(filled[0], body, ungrouped)
    if layout and layout.is_named:
        return layout
    rows = body if len(body) >= LONG else filled
    # With more than one kind of separator, what one of them takes for the word may be several fields.
    marks = "".join(mark for mark in _MARKS if mostly([line for line in ungrouped if mark in line], body))
    for some in ("", marks) if marks else ("",):
        spaced = with_numbers_or_tags(filled[0], rows, some)
        if spaced and (not layout or _is_finer(spaced, layout, body)):
            layout = spaced
    return layout or with_definitions(rows, 0) or with_definitions(rows, -1)


def _sparse_layout(filled: Sequence[str]) -> Layout | None:
    """The layout, if some words may have nothing after them."""
    rows = filled if is_entry(re.split("\t|:| [-–—=] ", filled[0])[0]) else filled[1:]
    if layout := as_glossary(rows) or with_some_definitions(rows):
        return layout
    rest = [line for line in filled if not line.isalpha()]
    layout = _full_layout(rest) if len(filled) > len(rest) >= max(0.75 * len(filled), 3) else None
    return layout if layout and layout.has_counts and layout.word.start == 0 else None


def _heading_under_title(lines: Sequence[str]) -> int:
    """The line that names the columns, if only lines with fewer fields are above it; or else 0."""
    for at, line in enumerate(lines[1 : min(_MAX_PREAMBLE, len(lines) - 2)], 1):
        separator = next((mark for mark in "\t|;," if mark in line), None)
        fields = [field.strip(' "') for field in line[:1000].split(separator)]
        if any(map(names_words, fields)) and sum(map(is_column_name, fields)) > 1 and may_be_heading(fields):
            above = [[field for field in each.split(separator) if field.strip()] for each in lines[:at]]
            if separator is None:
                is_title = all(map(is_column_name, fields)) and any(
                    map(NUMBER.fullmatch, lines[at + 1].split())
                )
            else:
                is_title = all(
                    len(each) < len(fields) or (separator == "," and " " in each[0]) for each in above
                )
            return at if is_title else 0
    return 0


def note_layout(name: str, layout: Layout, lines: Sequence[str]) -> None:
    """Tell of what was skipped above the entries, and of a reading that could be wrong."""
    for number, line in enumerate(lines[: layout.start], 1):
        if line.strip() and not line.startswith(_COMMENTS):
            note(f"{name}: skipped the heading on line {number} ({quoted(line.strip())})", "skipped", number)
            break
    note_guess(name, layout, lines)


def note_guess(name: str, layout: Layout, lines: Sequence[str]) -> None:
    entries = (line.strip(" ") for line in lines[layout.start : layout.start + _SAMPLE_LINES])
    line = next((line for line in entries if len(split(line, layout)) > 1), "")
    fields, example = split(line, layout), f"each line such as {quoted(line.strip())}"
    if layout.is_guess and layout.separator == " " and layout.definition:
        end = "first" if layout.word.start == 0 else "last"
        taken = f"took the {end} word of {example}, and the rest as its definition"
        note(f"{name}: {taken}, which is a guess", "guess")
    elif layout.is_guess or (layout.counts and layout.counts.is_guess):
        taken = f"took {quoted(' '.join(fields[layout.word]))} as the word"
        other = "definition" if layout.definition and not layout.counts else "count"
        if (
            part := slice(layout.counts.at, layout.counts.at + 1 or None)
            if layout.counts
            else layout.definition
        ):
            taken += f" and {quoted(' '.join(fields[part]))} as the {other}"
        remedy = f"To settle it, name the columns in a first line, with 'word' and '{other}' among them"
        remedy += ", or put each word on a line of its own" * (other == "definition")
        note(f"{name}: from {example}, {taken}, which is a guess. {remedy}", "guess")


def read_table(table: Table) -> Iterator[CountedBatch]:
    """`read_words` for lines that are all at hand, with the notes on their layout."""
    name, lines, layout, has_own_heading = table
    (note_layout if has_own_heading else note_guess)(name, layout, lines)
    return read_words(name, ["\n".join([*lines[layout.start :], ""])], layout)


def read_words(name: str, pieces: Iterable[str], layout: Layout) -> Iterator[CountedBatch]:
    """The words of whole lines, with their counts and definitions if the lines have them."""
    at, scale, point, _ = layout.counts or (None, "", "", False)
    columns = Columns(layout.separator.encode(), layout.word, layout.definition, at, scale, point)
    for space in _SPACES + layout.marks + "\t" * (layout.separator != "\t"):
        pieces = map(methodcaller("replace", space, " "), pieces)
    if layout.has_leaders:
        pieces = (LEADER.sub("", piece) for piece in pieces)
    batches = (columns.take(piece.encode()) for piece in pieces)
    return _as_counts_or_places(name, batches) if scale == "unnamed" else batches


def only_for(words: Sequence[str], batches: Iterable[CountedBatch]) -> CountedBatch:
    """The entries of just these words, in their order. A word that the batches lack has nothing to it."""
    known: dict[str, list[tuple[int, str, bytes]]] = {}
    for text, details, definitions, counts in batches:
        for at, word in enumerate(text.decode().split("\n")[:-1]):
            rank, start, size = struct.unpack_from("=3I", details, 16 * at) if details else (0, 0, 0)
            count = counts[8 * at : 8 * at + 8] or _NO_COUNT
            known.setdefault(word, []).append((rank, definitions[start : start + size].decode(), count))
    # A word that is listed again gets no more lines, or its counts would be added twice.
    rows = [(word, *each) for word in words for each in known.pop(word, [(0, "", _NO_COUNT)])]
    return *batch_with(row[:3] for row in rows), b"".join(row[3] for row in rows)


def _as_counts_or_places(name: str, batches: Iterable[CountedBatch]) -> Iterator[CountedBatch]:
    """Look at all the numbers of a column that has no name, and reverse their order if they are places."""
    from array import array

    kept, numbers = [], array("d")
    for batch in batches:
        kept.append(batch)
        numbers.frombytes(batch[3])
        if len(numbers) > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
    words = [word for word in kept[0][0][:10_000].lower().split(b"\n")[:-1] if word] if kept else []
    if not are_places(numbers, words == sorted(words)):
        yield from kept
        return
    note(
        f"{name}: took the numbers as ranks, with 1 for the commonest word, which is a guess. "
        "To settle it, name the columns in a first line, with 'word' and either 'rank' or 'count' among them",
        "guess",
    )
    for text, details, definitions, counts in kept:
        yield text, details, definitions, array("d", [-1 - each for each in array("d", counts)]).tobytes()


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
    is_sparse = any(is_entry(line) and len(split(line, layout)) < 2 for line in lines[1:_MAX_PREAMBLE])
    for at, line in enumerate(lines[:_MAX_PREAMBLE]):
        fields = split(line.strip(" "), layout)
        is_bare = len(fields) < 2 and layout.word.start == 0 and is_entry(line)
        if is_bare and (is_sparse or line.islower()) and not (names_words(line) or _is_title(lines, at)):
            return at  # one of the words that have nothing after them
        if len(fields) < 2 or line.startswith(_COMMENTS) or len(fields) <= layout.word.start:
            continue
        if at < len(lines) - 1 and _is_heading(fields, layout):
            return at + 1
        if layout.counts is None:
            if not _is_title(lines, at):
                return at
        elif -len(fields) <= layout.counts.at < len(fields):
            count, word = fields[layout.counts.at], " ".join(fields[layout.word])
            if NUMBER.fullmatch(count) or (count.lower() in NO_COUNTS and word.isalpha()):
                return at
    return 0


def _is_heading(fields: list[str], layout: Layout) -> bool:
    """`word,count` names the columns, while `word,noun` and `WORD a unit of language` are entries."""
    is_tagged = any(map(TAG.fullmatch, fields)) or (layout.is_guess and layout.separator == " ")
    return names_words(fields[layout.word.start]) and may_be_heading(fields) and not is_tagged


def _is_title(lines: Sequence[str], at: int) -> bool:
    """Whether it stands alone above entries that do not."""
    return len(lines) > at + 3 and not lines[at + 1].strip() and all(lines[at + 2 : at + 4])
