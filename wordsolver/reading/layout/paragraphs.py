"""The text round the grids, as paragraphs, each with what its heading says of it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from math import inf

from wordsolver.reading.layout import splitters, vocabulary
from wordsolver.reading.layout.boxes import are_level, around, middle_value
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.sheet import Sheet, is_blank, is_rule
from wordsolver.reading.layout.vocabulary import Topic, topic_of
from wordsolver.reading.page import Box, Token

SAMPLE_LINES = 1000  # a longer paragraph is split throughout as these first lines are
SAMPLE_CHARACTERS = 20_000  # of one line

_STEPS_IN_LINE = 300


class Paragraph:
    """Lines that are split alike. `exact` ones came as data, and are entries as they stand."""

    def __init__(
        self, sheet: Sheet, topic: Topic = "", *, exact: bool = False, heading: int | None = None
    ) -> None:
        self.sheet, self.topic, self.exact = sheet, topic, exact
        self.indices: list[int] = []
        self.lines: list[str] = []
        self.is_spaced_out = False  # a blank line follows each of its lines
        self.heading = heading  # the index of the line over it that is one
        self.group = object()  # shared by paragraphs that only gaps and headings part
        self.is_in_row = False  # printed, with other text beside it
        self.is_below_grid = self.is_above_grid = False  # with no other paragraph between

    def add(self, index: int, line: str) -> None:
        self.indices.append(index)
        self.lines.append(line)

    def token_at(self, at: int) -> Token:
        return self.sheet.token_at(self.indices[at])

    @property
    def box(self) -> Box:
        """Where it is printed."""
        return around(self.sheet.token_at(index).box for index in self.indices)

    @cached_property
    def leading(self) -> float:
        """The usual distance from one printed line to the next. It is infinite for text, which has none."""
        tops = [self.sheet.token_at(index).box.top for index in self.indices if self.sheet.page.is_printed]
        return middle_value((below - above for above, below in pairwise(tops)), inf)

    def with_lines(self, lines: list[str]) -> "Paragraph":
        """A copy with other text on its last lines, and without any before those."""
        other = copy(self)
        other.lines, other.indices = lines, self.indices[-len(lines) :]
        vars(other).pop("line_phrases", None)
        return other

    @cached_property
    def line_phrases(self) -> list[set[str]]:
        """For each of the first lines, whatever in it may be a word to find."""
        lines = [line[:SAMPLE_CHARACTERS] for line in self.lines[:SAMPLE_LINES]]
        if self.exact:
            return [{line} for line in lines]
        self.sheet.spend(
            _STEPS_IN_LINE + sum(40 if line.isalpha() else _STEPS_IN_LINE + 8 * len(line) for line in lines)
        )
        return list(map(splitters.phrases_in, lines))

    def phrases(self) -> set[str]:
        return set().union(*self.line_phrases)


def exact_paragraphs(sheet: Sheet) -> Iterator[Paragraph]:
    for entries in sheet.page.entries:
        paragraph = Paragraph(sheet, "list", exact=True)
        paragraph.lines, paragraph.indices = list(entries), [-1] * len(entries)
        if entries:
            yield paragraph


def paragraphs_of(sheet: Sheet, lines: Iterable[tuple[int, str]], headings: set[int]) -> list[Paragraph]:
    """Lines, by their indices, parted at blank lines and headings. Headings go into `headings`."""
    paragraphs = [Paragraph(sheet)]
    lines = list(lines)
    while lines and (is_blank(lines[-1][1]) or is_rule(lines[-1][1])):
        lines.pop()  # a rule with nothing under it underlines no heading
    for index, line in lines:
        last = paragraphs[-1]
        if line.isalpha() and (len(last.lines) > SAMPLE_LINES or vocabulary.case_of(line) != "mixed"):
            last.add(index, line)
        elif is_blank(line) or (is_rule(line) and (len(last.lines) != 1 or len(line.strip()) < 3)):
            paragraphs += [Paragraph(sheet, "key" if last.topic == "key" else "")] if last.lines else []
        elif is_rule(line):
            if len(splitters.listed(last.lines[0])) == 1 and not line.lstrip().startswith("`"):
                headings.add(last.indices[0])
                paragraphs[-1] = Paragraph(sheet, topic_of(last.lines[0]), heading=last.indices[0])
        elif heading := _heading(line, last):
            paragraphs.append(Paragraph(sheet, heading[0], heading=index))
            if heading[1]:
                paragraphs[-1].add(index, heading[1])
            else:
                headings.add(index)
        else:
            last.add(index, line.strip(" "))
    paragraphs = [paragraph for paragraph in paragraphs if paragraph.lines]
    if not sheet.page.is_printed:
        paragraphs = _without_double_spacing(paragraphs)
    for before, paragraph in pairwise(paragraphs):
        if not sheet.page.is_printed or are_level(before.box, paragraph.box):
            paragraph.group = before.group
            before.is_in_row = paragraph.is_in_row = sheet.page.is_printed
    return paragraphs


def is_named_heading(paragraph: Paragraph, evidence: Evidence | None) -> bool:
    """Whether the first line is a heading by its words alone. `WORDS` and `KEY` may be words to find."""
    first, following = paragraph.lines[0], paragraph.lines[1:2]
    if not topic_of(first) or (following and all(map(splitters.marker_length, (first, *following)))):
        return False
    if evidence is None:
        is_phrase = " " in first[splitters.marker_length(first) :]
        return is_phrase and (not following or vocabulary.case_of(first) != vocabulary.case_of(following[0]))
    if len(words := first.split()) > 1 and all(word in evidence for word in words) and evidence.total(words):
        return False  # `ANSWER  KEY`, in the first row of a list
    if not following:
        return not evidence.total([first])
    return first.isupper() != following[0].isupper() or first not in evidence


def word_column(lines: Sequence[str], found: Container[str] | None) -> int | None:
    """The column that a table's header names as the words, if the first line is such a header."""
    if len(lines) < 2 or splitters.is_plain(lines[0]):
        return None
    header = [field.lower() for field in splitters.table_fields(lines[0])]
    named = [at for at, name in enumerate(header) if name in vocabulary.WORD_COLUMNS]
    if len(named) != 1:
        return None
    rows = [splitters.table_fields(line) for line in lines[:20]]
    others = [name.split()[0] for name in header if name and name not in vocabulary.WORD_COLUMNS]
    if vocabulary.OTHER_COLUMNS.issuperset(others):
        return named[0]
    if len(rows) < 3 or len(set(map(len, rows))) > 1:
        return None
    title, *words = (row[named[0]] for row in rows)
    is_unlike = all(vocabulary.case_of(word) != vocabulary.case_of(title) for word in words)
    return named[0] if is_unlike or (found is not None and title not in found) else None


def _heading(line: str, paragraph: Paragraph) -> tuple[Topic, str] | None:
    """What a heading announces, and any entries on its own line."""
    paragraph.sheet.spend(15)
    text = line.strip(' \t,;"') if len(line) < SAMPLE_CHARACTERS else line[:100]
    if text.endswith((":", ":**")) or text.startswith(("# ", "## ", "### ", "#### ", "// ")):
        return topic_of(text), ""
    for mark in ":=":
        label, _, rest = line.partition(mark)
        if rest.strip(' \t,;"=') and topic_of(label) in ("list", "key"):
            return topic_of(label), rest.strip("* ")
    is_unlike = paragraph.lines and vocabulary.case_of(text) != vocabulary.case_of(paragraph.lines[-1])
    is_marked = text[:1] in "=[*-<" and text[-1:] in "=]*->"
    is_phrase = " " in text[splitters.marker_length(text) :] if is_unlike else False
    if (is_marked or is_phrase) and topic_of(text) in ("list", "key"):
        return topic_of(text), ""
    return None


def _without_double_spacing(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Three or more lone lines, one after another, are one paragraph. So are two words that stand alone."""
    is_pair = len(paragraphs) == 2 and all(vocabulary.is_one_word(each.lines[0]) for each in paragraphs)
    fewest = 2 if is_pair and len({vocabulary.case_of(each.lines[0]) for each in paragraphs}) == 1 else 3
    merged: list[Paragraph] = []
    for at, paragraph in enumerate(paragraphs):
        lone = [each for each in paragraphs[at : at + fewest] if len(each.lines) == 1]
        follows = merged and merged[-1].is_spaced_out and paragraph.indices[0] == merged[-1].indices[-1] + 2
        if follows and len(paragraph.lines) == 1:
            merged[-1].add(paragraph.indices[0], paragraph.lines[0])
            continue
        paragraph.is_spaced_out = (
            len(lone) == fewest and lone[-1].indices[0] - lone[0].indices[0] == 2 * fewest - 2
        )
        merged.append(paragraph)
    return merged
