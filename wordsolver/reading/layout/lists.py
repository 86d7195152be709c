"""Which text is a puzzle's list, and how it is split. This is decided here for every source."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.boxes import in_reading_order
from wordsolver.reading.layout.decode import decode
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.features import Choice, Scorer
from wordsolver.reading.layout.look import key_of
from wordsolver.reading.layout.paragraphs import SAMPLE_CHARACTERS, SAMPLE_LINES, Paragraph, is_named_heading
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.layout.splitters import Way


class Line(NamedTuple):
    sheet: Sheet
    number: int  # its index on the sheet, or -1 if it came as data
    text: str = ""
    entries: Sequence[str] = ()  # none, if it is no part of the list
    rival: Sequence[str] | None = None  # its entries in the runner-up, if that is close and has other words


class Listing(NamedTuple):
    """A puzzle's words, and how each line of its text was read. Of a long list, only the first lines."""

    words: list[str]
    lines: list[Line]
    is_plain: bool = False  # whether the words stand as they were given, with no guess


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
    paragraphs = [_tidied(each, evidence) for each in _without_headings(paragraphs, evidence)]
    return (
        _decoded(paragraphs, Scorer(paragraphs, evidence, layout, is_alone))
        if paragraphs
        else Listing([], [])
    )


def unread(paragraphs: Iterator[Paragraph] | Sequence[Paragraph]) -> Iterator[Line]:
    for each in paragraphs:
        yield from (
            Line(each.sheet, at, text) for at, text in zip(each.indices, each.lines, strict=True) if at >= 0
        )


def _decoded(paragraphs: Sequence[Paragraph], scorer: Scorer) -> Listing:
    choices: list[Choice] = []
    ways = {each: scorer.ways_for(each) for each in paragraphs}
    for each in paragraphs:
        choices += scorer.choices(each, ways[each], choices[-1] if choices else None)
    states, margins = decode([choice.step for choice in choices])
    taken = {
        key_of(entry)
        for choice, state in zip(choices, states, strict=True)
        for entry in choice.readings[state]
    }
    read: dict[Paragraph, dict[int, tuple[int, list[str] | None]]] = {each: {} for each in paragraphs}
    for choice, state, margin in zip(choices, states, margins, strict=True):
        read[choice.paragraph][choice.at] = state, _rival(choice, state, margin, taken)
    chosen = {(choice.paragraph, choice.at): choice for choice in choices}

    lines: list[Line] = []
    words: list[str] = []
    for paragraph, own in read.items():
        for at, text in enumerate(paragraph.lines[:SAMPLE_LINES]):
            state, rival = own.get(at, (0, None))
            entries = chosen[paragraph, at].readings[state] if state else []
            if state and len(text) > SAMPLE_CHARACTERS:
                entries = _in_bulk(paragraph, [text], ways[paragraph][state - 1], scorer)
            if state and ways[paragraph][state - 1].picks and scorer.is_key_in_capitals(text):
                entries = [entry.upper() if entry.islower() else entry for entry in entries]
            lines.append(Line(paragraph.sheet, paragraph.indices[at], text, entries, rival))
            words += entries
        if len(paragraph.lines) > SAMPLE_LINES:
            usual = max(set(states := [state for state, _ in own.values()] or [0]), key=states.count)
            if usual:
                words += _in_bulk(
                    paragraph, paragraph.lines[SAMPLE_LINES:], ways[paragraph][usual - 1], scorer
                )
    return Listing(_across(lines) or words, lines)


def _rival(choice: Choice, state: int, margins: dict[int, float], taken: set[str]) -> list[str] | None:
    """The line's entries in the closest reading that has other words, if there is a close one."""
    own = set(map(key_of, choice.readings[state]))
    for other in sorted(margins, key=margins.__getitem__):
        if round(margins[other], 6) > weights.CLOSE:
            break
        words = set(map(key_of, choice.readings[other]))
        if own - words or words - taken:
            return choice.readings[other]
    return None


def _in_bulk(paragraph: Paragraph, lines: Sequence[str], way: Way, scorer: Scorer) -> list[str]:
    """The entries of more text than the grid was asked about."""
    paragraph.sheet.spend(sum(10 + len(line) // 4 for line in lines if not line.isalpha()))
    split = way.in_bulk or way.split
    return [entry for line in lines for entry in scorer.without_figures(split(line))]


def _across(lines: Sequence[Line]) -> list[str] | None:
    """A printed list runs down its columns. These are its words if it is in alphabetical order across."""
    listed = [line for line in lines if line.entries]
    if not listed or any(
        line.sheet is not listed[0].sheet or not line.sheet.page.is_printed for line in listed
    ):
        return None
    order = in_reading_order([line.sheet.token_at(line.number).box for line in listed])
    words = [entry for at in order for entry in listed[at].entries]
    return words if words == sorted(words, key=str.lower) else None


def _exact_words(paragraphs: Sequence[Paragraph]) -> list[str]:
    """A list that is given again adds only its new words. A word twice in one list stays twice."""
    words: list[str] = []
    for paragraph in paragraphs:
        seen = set(map(key_of, words))
        new = [word for word in paragraph.lines if key_of(word) not in seen] if seen else paragraph.lines
        words += new if 2 * len(new) <= len(paragraph.lines) else paragraph.lines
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
        if not is_named_heading(paragraph, evidence):
            yield paragraph
        elif len(paragraph.lines) > 1:
            rest = paragraph.with_lines(paragraph.lines[1:])
            rest.topic = vocabulary.topic_of(paragraph.lines[0])
            yield rest
        else:
            topic = vocabulary.topic_of(paragraph.lines[0])


def _tidied(paragraph: Paragraph, evidence: Evidence | None) -> Paragraph:
    """Take off bare numbering, and mend a phrase that was wrapped across two lines of commas."""
    lines = splitters.without_numbering(paragraph.lines)
    for at in range(min(len(lines), 200) - 1) if evidence else ():
        start, comma, end = lines[at].rpartition(",")
        following = lines[at + 1].partition(",")[0]
        if comma and end.strip() and following and f"{end} {following}" in (evidence or ()):
            lines = [*lines[:at], start, f"{end.strip()} {lines[at + 1]}", *lines[at + 2 :]]
    return paragraph if lines is paragraph.lines else paragraph.with_lines(lines)
