"""The ways to split a line of a list into entries. Each is tried on every line."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from wordsolver.reading.layout import weights
from wordsolver.reading.layout.vocabulary import DIRECTIONS

Splitter: TypeAlias = Callable[[str], list[str]]

LONGEST_PHRASE = 5  # words that are tried together
_COLUMNS = (0, 1, 2, 3, 4, -2, -1)

# These stay text until a line needs them, as compiling them would slow every start.
_MARKER = (
    r"\s*(?>(?:[^\w\s\x00-\x7f¿¡“‘«„]\ufe0f?|[>+]|-(?!\d)|\*(?!\*)|\[[ xX]?\]|_{2,}+|o(?=\t)"
    r"|#?\d{1,6}(?=\t++\D)|#?\d{1,2}(?=\t)"
    r"|[(\[#]?\d{1,6}(?:[):\]]|\.(?!\d)| -(?=\s))|#\d+|(?:[a-zA-Z]\)|(?:[ivx]{1,5}|[a-z])\.(?=\s)))\s*+)++"
)
_REMARK = r"\([^()]*+\)|(?<=\w)\s*\[[^\[\]]*+\]|\s(?:#|//)\s.*|_{2,}+|\.{3,}+|</?\w+ ?/?>"
_BETWEEN_ENTRIES = r'"([^"]*+)"|[,;|\t・·•●○■□☐❑▪✓]|\s{2,}+|\s/\s|\s\d{1,6}[.)]\s'
_BEFORE_CLUE = r"\s[-–—]\s|(?<=[\w\s])(?::|=+>?|->|→|@)"
_LABEL = r"(?i)[^:=?]{1,200}[:=?]|\s*find\s"
_THOUSANDS = r"(?<![\d,])\d{1,3}(?:,\d{3})+(?![\d]|,\d)"
_WRAPPING = " \t\"'`*_[]{}“”‘’«»。!\\"


class Way(NamedTuple):
    split: Splitter
    picks: bool = False  # whether it keeps only a part of the line, such as one column of a table
    cost: float = 0  # of taking it up
    in_bulk: Splitter | None = None  # stands in for `split` where there is too much text to ask the grid


def ways(found: Container[str] | None, lines: Sequence[str] = ()) -> list[Way]:
    """Every way for these lines, the simplest first.

    `found` is what the grid spells. Without it, no single space parts words.
    """
    labels = _labels_in(lines)
    spaced = listed if found is None else partial(between_phrases, found)
    fields = _fields if found is None else partial(_fields_by_position, labels)
    picks: list[Splitter] = [
        *(partial(_column, fields, at) for at in _COLUMNS),
        *([fields, capitals] if found is not None else []),
        *([partial(_start_of, found)] if found is not None and len(lines) > 2 else []),
    ]
    return [
        *map(Way, (whole, unmarked, listed)),
        Way(spaced, in_bulk=at_every_space),
        Way(_after_label(listed), cost=weights.LABEL),
        Way(_after_label(spaced), cost=weights.LABEL, in_bulk=_after_label(at_every_space)),
        Way(listed if found is None else _numbers),
        *(Way(split, picks=True, cost=weights.PICK * (found is not None)) for split in picks),
    ]


def named_column(header: str, column: int) -> Splitter:
    """One column of a table, without its header."""
    return lambda line: [] if line == header else [each for each in table_fields(line)[column:][:1] if each]


def _labels_in(lines: Sequence[str]) -> frozenset[str]:
    """The words that recur on most lines, as `at` does in `OTTER at 3,4`."""
    counts = Counter(word for line in lines for word in set(line.lower().split()))
    return frozenset(
        word for word, count in counts.items() if count > 1 and 2 * count > len(lines) and word.isalpha()
    )


def without_numbering(lines: list[str]) -> list[str]:
    """`1 OTTER`, `2-HERON`, `3 NEWT` is numbered, and `1 John`, `2 John`, `3 John` is not."""
    if len(lines) < (2 if "1-" in lines[0] else 3) or not lines[0].startswith(("1", "01")):
        return lines
    matches = [re.fullmatch(rf"0?{at}[ -]\s*([^\W\d].*)", line) for at, line in enumerate(lines, 1)]
    rests = [match[1] for match in matches if match]
    return rests if len(set(rests)) == len(lines) else lines


def at_every_space(line: str) -> list[str]:
    return [word for entry in listed(line) for word in entry.split()]


def whole(line: str) -> list[str]:
    return [line.strip()]


def unmarked(line: str) -> list[str]:
    """One entry, after its bullet or number."""
    return [entry] if (entry := _cleaned(line)) else []


def listed(line: str) -> list[str]:
    """Entries between commas, tabs, wide gaps and the like, without remarks in brackets."""
    if is_plain(line):
        return [line]
    return (_listed if len(line) < 1000 else _listed.__wrapped__)(line)


@lru_cache(maxsize=4096)  # most ways start from this one
def _listed(line: str) -> list[str]:
    line = line[marker_length(line) :]
    line = re.sub(_REMARK, "  ", line) if line.strip()[:1] != "(" else line.strip("() ")
    for mark in (" - ", " – ", "/"):
        line = line.replace(mark, ",") if line.count(mark) > 1 else line
    parts = [part for part in re.split(_BETWEEN_ENTRIES, line) if part]
    if len(parts) > 2:
        parts[-1:] = re.split(r"\s(?:and|&)\s", parts[-1], maxsplit=1)
    return [entry for part in parts if (entry := _cleaned(part))]


def phrases_in(line: str) -> set[str]:
    """Whatever in a line may be an entry: what any way gives, and every run of a few words."""
    if line.isalpha():
        return {line}
    phrases = {entry for way in ways(()) for entry in way.split(line)}
    for words in map(str.split, {*listed(line), *_after_label(listed)(line)}):
        for length in range(2, min(LONGEST_PHRASE + 1, len(words))):
            phrases.update(" ".join(words[at : at + length]) for at in range(len(words) - length + 1))
    return phrases


def words_in(line: str) -> list[str]:
    """The runs of letters, with their accents and vowel signs."""
    return [line] if line.isalpha() else re.findall(r"[^\s\x00-\x40\x5b-\x60\x7b-\xbf\u2000-\u2bff]+", line)


def table_fields(line: str) -> list[str]:
    """The fields of a table's row, the empty ones too."""
    separator = next((mark for mark in "|\t;," if mark in line), None)
    if separator is None:
        return [field.strip() for field in line.split("  ") if field.strip()]
    if '"' not in line:
        return [field.strip(_WRAPPING) for field in line.split(separator)]
    fields = re.findall(rf'(?:^|[{separator}])\s*("[^"]*+"|[^{separator}]*+)', line)
    return [field.strip(_WRAPPING) for field in fields]


def marker_length(line: str) -> int:
    """The length of the bullets and numbers that start a line."""
    marker = None if line[:6].replace(" ", "").isalpha() else re.match(_MARKER, line)
    return marker.end() if marker and marker.end() < len(line) else 0


def is_plain(line: str) -> bool:
    """Whether the line is just a word, or words with single spaces between."""
    return line.isalpha() or all(map(str.isalpha, line.split(" ")))


def _cleaned(entry: str) -> str:
    if entry.strip().isalnum() or is_plain(entry.strip()):
        return entry.strip()
    entry = entry[marker_length(entry) :].strip(_WRAPPING + ",;")
    entry = entry.removesuffix(".") if entry.count(".") == 1 else entry
    return entry if any(map(str.isalnum, entry)) or (len(entry) > 1 and not entry.isascii()) else ""


def _after_label(split: Splitter) -> Splitter:
    def split_rest(line: str) -> list[str]:
        label = (
            None
            if line.isalpha() or (is_plain(line) and line[:5].lower() != "find ")
            else re.match(_LABEL, line)
        )
        return split(line[label.end() :].strip()) if label else split(line)

    return split_rest


def between_phrases(found: Container[str], line: str) -> list[str]:
    """Every space parts entries, except in a phrase that the grid spells."""
    entries = []
    for entry in listed(line):
        words = [entry] if entry in found else entry.split()
        at = 0
        while at < len(words):
            lengths = range(min(LONGEST_PHRASE, len(words) - at), 1, -1)
            length = next((length for length in lengths if " ".join(words[at : at + length]) in found), 1)
            entries.append(" ".join(words[at : at + length]))
            at += length
    return entries


@lru_cache(maxsize=4)
def _fields(line: str) -> list[str]:
    """The parts of a line that are text, where a clue is a part too."""
    if is_plain(line):
        return [line]
    parts = listed(re.sub(_BEFORE_CLUE, "\t", line[marker_length(line) :]))
    return [part for part in parts if any(map(str.isalpha, part))] or parts


@lru_cache(maxsize=4)
def _fields_by_position(labels: frozenset[str], line: str) -> list[str]:
    """The same, where a position and a direction may follow a word with only spaces between."""
    if not any(map(str.isdecimal, line)):
        return _fields(line)
    fields: list[str] = []
    for field in _fields(line):
        words = field.split()
        is_place = [
            not any(map(str.isalpha, word))
            or word.lower() in labels
            or DIRECTIONS.issuperset(re.split("[-_]", word.lower()))
            for word in words
        ]
        is_place[0] &= (
            bool(fields)
            or words[0].lower() in labels
            or words[0].lower() == "found"
            or not words[0].isalpha()
        )
        text = " ".join("\t" if drop else word for word, drop in zip(words, is_place, strict=True))
        fields += [entry for part in text.split("\t") if (entry := _cleaned(part))]
    return fields


def _column(fields: Splitter, at: int, line: str) -> list[str]:
    return fields(line)[at:][:1]


def _start_of(found: Container[str], line: str) -> list[str]:
    """The first word or phrase of a line of three words or more, as in `otter a beast that swims`."""
    parts = between_phrases(found, re.sub(_BEFORE_CLUE, " ", line))
    return parts[:1] if len(parts) > 2 else listed(line)


def capitals(line: str) -> list[str]:
    """Of each entry that has words in capitals among others, those words."""
    if line.isupper() or line.islower() or line.istitle():
        return listed(line)
    entries = []
    for field in listed(line):
        marked = "".join(f" {word}" if word.isupper() else "\t" for word in field.split())
        entries += [entry for part in marked.split("\t") if len(entry := _cleaned(part)) > 1] or [field]
    return entries


def _numbers(line: str) -> list[str]:
    """Numbers with their thousands set off, such as 48,213."""
    if "," not in line or not line.strip()[:1].isdecimal():
        return listed(line)
    return " ".join(listed(re.sub(_THOUSANDS, lambda number: number[0].replace(",", ""), line))).split()
