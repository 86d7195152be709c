"""Which text is a puzzle's list, and how it is split. This is decided here for every source."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wordsolver.reading.layout import punctuated, splitters, vocabulary, weights
from wordsolver.reading.layout.boxes import in_reading_order
from wordsolver.reading.layout.choices import Choice, Choices
from wordsolver.reading.layout.decode import decode
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.look import key_of
from wordsolver.reading.layout.paragraphs import SAMPLE_CHARACTERS, SAMPLE_LINES, Paragraph, is_named_heading
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.page import Token

_NARROWEST_COLUMN = 11  # characters


class Line(NamedTuple):
    sheet: Sheet
    number: int  # its index on the sheet, or -1 if it came as data
    text: str
    entries: Sequence[str] = ()  # none, if it is no part of the list
    rival: Sequence[str] | None = None  # its entries in the runner-up, if that is close and has other words

    @property
    def place(self) -> tuple[Sheet, int]:
        return self.sheet, self.number

    @property
    def token(self) -> Token:
        return self.sheet.token_at(self.number)


class Listing(NamedTuple):
    """A puzzle's words, and how each line of its text was read. Of a long list, only the first lines."""

    words: list[str]
    lines: list[Line]
    is_plain: bool = False  # whether the words stand as they were given, with no guess
    headings: Sequence[Line] = ()  # which were taken off before the rest was read


def read_list(
    paragraphs: Sequence[Paragraph], evidence: Evidence | None, layout: str | None, *, is_alone: bool
) -> Listing:
    """`is_alone` says that the paragraphs are a file which is meant as a list."""
    if exact := [each for each in paragraphs if each.exact]:
        return Listing(_exact_words(exact), list(unread(each for each in paragraphs if not each.exact)), True)
    is_one_run = len(paragraphs) == 1 or all(len(each.lines) == 1 for each in paragraphs)
    if paragraphs and is_alone and is_one_run and all(each.topic != "key" for each in paragraphs):
        plain = _plain_words([line for each in paragraphs for line in each.lines])
        if plain and not is_named_heading(paragraphs[0], evidence):
            return Listing(plain, [], True)
    headings = [
        Line(p.sheet, p.heading, p.sheet.lines[p.heading]) for p in paragraphs if p.heading is not None
    ]
    paragraphs = [_tidied(each, evidence) for each in _without_headings(paragraphs, evidence)]
    phrases: punctuated.Phrases = {}
    if layout != "words":
        paragraphs, phrases = punctuated.joined(paragraphs, evidence)
    # A line that gives a word's position names what the grid holds, so that word gets the grid's capitals.
    is_capitals = evidence is not None and evidence.text.isupper() and not is_alone
    choices = Choices(paragraphs, evidence, layout, is_alone)
    listing = _decoded(paragraphs, choices, is_capitals, phrases)
    # If text with spelled words turns out to be no part of the list, what repeats it is no mere echo.
    used = {line.place for line in listing.lines if line.entries}
    unused = {each for each in choices.echoed if not any((each.sheet, at) in used for at in each.indices)}
    if unused:
        choices = Choices(paragraphs, evidence, layout, is_alone, unused)
        listing = _decoded(paragraphs, choices, is_capitals, phrases)
    return listing._replace(headings=headings)


def unread(paragraphs: Iterable[Paragraph]) -> Iterator[Line]:
    for each in paragraphs:
        pairs = zip(each.indices, each.lines, strict=True)
        yield from (Line(each.sheet, index, text) for index, text in pairs if index >= 0)


def _decoded(
    paragraphs: Sequence[Paragraph], source: Choices, is_capitals: bool, phrases: punctuated.Phrases
) -> Listing:
    choices = list(source)
    states, margins = decode([choice.step for choice in choices])
    taken = {key_of(e) for choice, state in zip(choices, states, strict=True) for e in choice.entries[state]}
    read: dict[tuple[Paragraph, int], Line] = {}
    ways: dict[Paragraph, Counter[splitters.Way | None]] = {each: Counter() for each in paragraphs}
    for choice, state, margin in zip(choices, states, margins, strict=True):
        paragraph, text = choice.paragraph, choice.paragraph.lines[choice.at]
        entries, way = choice.entries[state], choice.ways[state - 1] if state else None
        rival = _rival(choice, state, margin, taken)
        if way and len(text) > SAMPLE_CHARACTERS:
            entries = _in_bulk(paragraph, [text], way, source)
        elif way and way.picks and is_capitals and any(map(str.isdecimal, text)):
            entries = [entry.upper() if entry.islower() else entry for entry in entries]
        read[paragraph, choice.at] = Line(paragraph.sheet, paragraph.indices[choice.at], text, entries, rival)
        ways[paragraph][way] += 1
    lines: list[Line] = []
    words: list[str] = []
    for paragraph in paragraphs:
        # The rest of a long paragraph is read as most of its first lines are.
        usual = max(ways[paragraph], key=ways[paragraph].__getitem__, default=None)
        shown = islice(unread([paragraph]), SAMPLE_LINES if usual else None)
        own = [read.get((paragraph, at), line) for at, line in enumerate(shown)]
        lines += own
        words += (entry for line in own for entry in _as_listed(line, phrases))
        words += _in_bulk(paragraph, paragraph.lines[SAMPLE_LINES:], usual, source) if usual else ()
    return Listing(_across(lines, phrases) or words, lines)


def _as_listed(line: Line, phrases: punctuated.Phrases) -> Sequence[str]:
    own = phrases.get(line.place)
    return [punctuated.restored(entry, own) for entry in line.entries] if own else line.entries


def _rival(choice: Choice, state: int, margins: dict[int, float], taken: set[str]) -> list[str] | None:
    """The line's entries in the closest reading that has other words, if there is a close one."""
    own = set(map(key_of, choice.entries[state]))
    for other in sorted(margins, key=margins.__getitem__):
        words = set(map(key_of, choice.entries[other]))
        if round(margins[other], 6) <= weights.CLOSE and (own - words or words - taken):
            return choice.entries[other]
    if state and choice.ways[state - 1].picks:
        # However well it scores, a column of words that are set like the list may be more of the list.
        case = vocabulary.case_of(choice.entries[state][0])
        fields = splitters.listed(choice.paragraph.lines[choice.at][:1000])
        alike = [
            each for each in fields if len(each) > 2 and each.isalpha() and vocabulary.case_of(each) == case
        ]
        if len(fields) == len(alike) > 1:
            return fields
    return None


def _in_bulk(paragraph: Paragraph, lines: Sequence[str], way: splitters.Way, source: Choices) -> list[str]:
    """The entries of more text than the grid was asked about."""
    paragraph.sheet.spend(sum(10 + len(line) // 4 for line in lines if not line.isalpha()))
    split = way.in_bulk or way.split
    return [entry for line in lines for entry in source.features.without_figures(split(line))]


def _across(lines: Sequence[Line], phrases: punctuated.Phrases) -> list[str] | None:
    """A printed list runs down its columns. These are its words if it is in alphabetical order across."""
    listed = [line for line in lines if line.entries]
    if len({line.sheet for line in listed}) != 1 or not listed[0].sheet.page.is_printed:
        return None
    order = in_reading_order([line.token.box for line in listed])
    words = [entry for at in order for entry in _as_listed(listed[at], phrases)]
    return words if words == sorted(words, key=str.lower) else None


def _exact_words(paragraphs: Sequence[Paragraph]) -> list[str]:
    """A list that is given again adds only its new words. A word twice in one list stays twice."""
    words: list[str] = []
    for paragraph in paragraphs:
        seen = set(map(key_of, words))
        first = paragraph.lines[0]
        given = paragraph.lines[first.endswith(":") and vocabulary.topic_of(first) == "list" :]
        new = [word for word in given if key_of(word) not in seen] if seen else given
        words += new if 2 * len(new) <= len(given) else given
    return words


def _plain_words(lines: Sequence[str]) -> list[str] | None:
    """The words of a plain list: a word on each line, with all in capitals or none, and with all after a
    bullet or a number or none. None for any other lines."""
    words = list(lines)
    if not words[0][:1].isalpha() and len(words) <= SAMPLE_LINES:
        markers = map(splitters.marker_length, lines)
        words = [line[at:] for line, at in zip(lines, markers, strict=True) if line[:at].endswith(" ")]
        if len(words) == len(lines) and all(map(str.isdecimal, words)):
            return words
    is_plain = len(words) == len(lines) and all(map(vocabulary.is_one_word, words))
    capitals = {vocabulary.case_of(word) == "upper" for word in words if len(word) > 1} if is_plain else ()
    return words if is_plain and len(capitals) < 2 else None


def _without_headings(paragraphs: Sequence[Paragraph], evidence: Evidence | None) -> Iterator[Paragraph]:
    """A first line such as `Word bank` is taken off, and gives its topic to the lines under it."""
    topic: vocabulary.Topic = ""
    for paragraph in paragraphs:
        paragraph.topic = paragraph.topic or topic
        topic = ""
        if _is_wrapped_heading(paragraph, evidence):
            continue
        if not is_named_heading(paragraph, evidence):
            yield paragraph
        elif len(paragraph.lines) > 1:
            rest = paragraph.with_lines(paragraph.lines[1:])
            rest.topic = vocabulary.topic_of(paragraph.lines[0])
            yield rest
        else:
            topic = vocabulary.topic_of(paragraph.lines[0])


def _is_wrapped_heading(paragraph: Paragraph, evidence: Evidence | None) -> bool:
    """Whether its lines together say only something like `Find the hidden words`."""
    lines = paragraph.lines
    if evidence is None or not 1 < len(lines) < 5 or " " not in lines[0]:
        return False
    return vocabulary.topic_of(" ".join(lines)) == "list" and not any(line in evidence for line in lines)


def _tidied(paragraph: Paragraph, evidence: Evidence | None) -> Paragraph:
    """Take off bare numbering, and mend an entry that was wrapped across two lines."""
    lines = splitters.without_numbering(paragraph.lines)
    if evidence:
        lines = _unwrapped(paragraph, lines, evidence)
    return paragraph if lines is paragraph.lines else paragraph.with_lines(lines)


def _unwrapped(paragraph: Paragraph, lines: list[str], evidence: Evidence) -> list[str]:
    """Joins two parts that the grid spells as one. The lines keep their places, so one may be left empty."""
    for at in range(min(len(lines), 200) - 1):
        start, comma, end = lines[at].rpartition(",")
        following = lines[at + 1].partition(",")[0]
        if not (end.strip() and following):
            continue
        if comma and f"{end} {following}" in evidence:
            lines = [*lines[:at], start, f"{end.strip()} {lines[at + 1]}", *lines[at + 2 :]]
        elif not comma and _fills_column(paragraph, at) and evidence.surprise(end + following) > 0.5:
            gap = " " * (" " in end + following or following.istitle())
            lines = [*lines[:at], end + gap + lines[at + 1], "", *lines[at + 2 :]]
    return lines


def _fills_column(paragraph: Paragraph, at: int) -> bool:
    """Whether a printed line is so long that the next one would not have fitted after it."""
    first, second = map(len, paragraph.lines[at : at + 2])
    is_long = paragraph.sheet.page.is_printed and first >= _NARROWEST_COLUMN
    return is_long and first + second > max(map(len, paragraph.lines[:200]))
