"""The score of each line in each way of splitting it, and the costs between lines, as `decode` takes them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf, log
from typing import NamedTuple

from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.boxes import height_of
from wordsolver.reading.layout.decode import Step
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.look import Finds, Look, key_of, own_look
from wordsolver.reading.layout.paragraphs import SAMPLE_CHARACTERS, SAMPLE_LINES, Paragraph, word_column
from wordsolver.reading.layout.splitters import Way

_STRAY_MARKS = frozenset('!"#$%()*+,/:;<=>?@[\\]^_`{|}~\t•©')


class Choice(NamedTuple):
    """A line that may be in the list."""

    paragraph: Paragraph
    at: int  # in the paragraph
    readings: Sequence[list[str]]  # its entries in each state
    step: Step


class Scorer:
    """Scores the paragraphs of one puzzle. `is_alone` says that they are a file which is meant as a list."""

    def __init__(
        self, paragraphs: Sequence[Paragraph], evidence: Evidence | None, layout: str | None, is_alone: bool
    ) -> None:
        self._evidence, self._layout, self._is_alone = evidence, layout, is_alone
        self.finds = Finds(paragraphs, evidence)
        self.look = self.finds.look()
        self._is_numeric = evidence.is_numeric if evidence else _are_numbers(paragraphs)
        # One capital may be a phone's, but if several groups each start with one, those are their headings.
        self._has_groups = sum(map(self._starts_with_absent_capital, paragraphs)) > 1
        self._supported = set(filter(self._is_supported, paragraphs))
        # The list starts at no cost in those, and in a paragraph that leads into one, unless it is a title.
        self._openings = set(self._supported)
        for after, each in pairwise(reversed(paragraphs)):
            is_joined = after.group is each.group and not after.is_headed and self.look
            if is_joined and (
                (after in self._supported and len(each.lines) > 1)
                or (each.is_in_row and after in self._openings)
            ):
                self._openings.add(each)

    def ways_for(self, paragraph: Paragraph) -> list[Way]:
        """The ways of splitting. The nth is state n + 1."""
        if forced := {"lines": splitters.whole, "words": splitters.at_every_space}.get(self._layout or ""):
            return [Way(forced)]
        if (column := word_column(paragraph.lines, self._evidence)) is not None:
            return [Way(splitters.named_column(paragraph.lines[0], column))]
        return splitters.ways(self._evidence, paragraph.lines[:SAMPLE_LINES])

    def choices(self, paragraph: Paragraph, ways: Sequence[Way], before: Choice | None) -> list[Choice]:
        """The paragraph's first lines, but for those that can be no entry, such as a count."""
        texts = {
            at: line[:SAMPLE_CHARACTERS]
            for at, line in enumerate(paragraph.lines[:SAMPLE_LINES])
            if self._may_be_listed(paragraph, at)
        }
        lines = list(texts.values())
        readings = self._readings(lines, ways, self.finds.echoes.get(paragraph, set()))
        look = self.look or own_look(paragraph, self._grid_case(paragraph))
        bonuses = [self._table_bonus(lines, each, way) for each, way in zip(readings, ways, strict=True)]
        counts = [Counter(entry for entries in each for entry in entries) for each in readings]
        is_supported = paragraph in self._supported
        picks = [0.0, *(way.cost for way in ways)]
        cut = [self._holds_several(line) for line in lines]
        cut_lines = sum(cut)
        choices: list[Choice] = []
        for n, at in enumerate(texts):
            own = [each[n] for each in readings]
            base = self._line_score(paragraph, at, look)
            base += weights.SUPPORTED if is_supported else -weights.UNSUPPORTED * (not self.look)
            # If half of the other lines hold several words with only spaces between, so may this one.
            cuts = 1 - min(2 * (cut_lines - cut[n]) / max(len(lines) - 1, 1), 1)
            scores, known = [self._score_as_other_text(paragraph, at, look)], {}
            for entries, bonus, count in zip(own, bonuses, counts, strict=True):
                if (key := tuple(entries)) not in known:
                    known[key] = self._split_score(paragraph, at, entries, look, cuts) if entries else -inf
                repeats = sum(count[each] > 2 and not self._is_found(each) for each in entries)
                scores.append(
                    base
                    + known[key]
                    + bonus * (n > 0 or self._is_found("".join(entries)))
                    - weights.REPEATED * repeats
                )
            start = weights.START * (paragraph not in self._openings)
            if choices:
                part = self._parting(paragraph, choices[-1].at, at, is_first=len(choices) == 1)
                switch = weights.SWITCH if self.look else inf  # only the grid can show that a line is odd
                step = Step(scores, start + part, part, 0, switch, picks)
            else:
                is_next = before is not None and paragraph.group is before.paragraph.group
                carry = min(weights.NEW_SECTION * paragraph.is_headed, start) if is_next else start
                step = Step(scores, start, 0, carry, 0, picks)
            choices.append(Choice(paragraph, at, [[], *own], step))
        return choices

    def is_figure(self, text: str) -> bool:
        """Whether this is a count or a position, where words are made of letters."""
        if self._is_numeric or text.isalpha() or any(map(str.isalpha, text[:1000])):
            return False
        return any(map(str.isdecimal, text[:1000])) and (len(text) < 3 or not self._is_found(text))

    def is_key_in_capitals(self, line: str) -> bool:
        """A line that gives a word's position names what the grid holds, so the word gets the grid's case."""
        is_capitals = self._evidence is not None and self._evidence.text.isupper()
        return is_capitals and not self._is_alone and any(map(str.isdecimal, line))

    def without_figures(self, entries: list[str]) -> list[str]:
        """Without counts and positions, and without a point of the compass after those."""
        if len(entries) < 2:
            return entries
        is_compass = len(entries) == 2 and bool(self._evidence) and entries[1].lower() in vocabulary.COMPASS
        return [entry for entry in entries[: 1 if is_compass else None] if not self.is_figure(entry)]

    # What a paragraph is

    def _is_supported(self, paragraph: Paragraph) -> bool:
        """Whether its words, its heading or its place show that it is a list."""
        if paragraph in self.finds.echoes:
            return False
        if self.look:
            is_mostly_found = 3 * self.finds.counts[paragraph] >= len(paragraph.line_phrases)
            is_whole = self.finds.counts[paragraph] == self.finds.total
            is_several = len(paragraph.lines) > 1
            is_one_word = not is_several and not is_whole and self.finds.counts[paragraph] < 1.5
            if is_one_word and not paragraph.sheet.page.is_printed:
                return paragraph.topic == "list"  # one word may be a title that the grid spells
            return (
                is_mostly_found or paragraph.topic == "list" or (is_several and (is_whole or self._is_alone))
            )
        if self._is_alone or paragraph.topic == "list" or paragraph.is_below_grid:
            return True
        if paragraph.sheet.page.is_printed:  # a picture's list must be longer than a menu
            return len(paragraph.lines) > (5 if paragraph.sheet.is_picture else 2)
        entries = [entry for line in paragraph.lines[:10] for entry in splitters.listed(line[:1000])]
        is_no_title = len(entries) > min(len(paragraph.lines), 2) or all(map(self._is_found, entries))
        return paragraph.is_above_grid and is_no_title

    def _grid_case(self, paragraph: Paragraph) -> str | None:
        is_announced = self._is_alone or paragraph.topic == "list"
        return None if is_announced or not self._evidence else vocabulary.case_of(self._evidence.text)

    def _starts_with_absent_capital(self, paragraph: Paragraph) -> bool:
        first, *others = paragraph.lines[:SAMPLE_LINES]
        return (
            first.istitle()
            and "".join(others).islower()
            and bool(self._evidence)
            and not self._is_found(first)
        )

    def _readings(self, lines: list[str], ways: Sequence[Way], repeated: set[str]) -> list[list[list[str]]]:
        """For each way, the entries on each line. A way that the paragraph does not call for gives none."""
        split = [
            [way.split(line) for way in ways] if not line.isalpha() else [[line]] * len(ways)
            for line in lines
        ]
        readings = [[self.without_figures(each[at]) for each in split] for at in range(len(ways))]
        if self._evidence:
            self._evidence.ask(entry for reading in readings for entries in reading for entry in entries)
        for at, (way, reading) in enumerate(zip(ways, readings, strict=True)):
            if at and not self._is_called_for(lines, reading, way, readings[:at]):
                readings[at] = [[]] * len(lines)
        if not repeated:
            return readings

        def is_new(entry: str) -> bool:
            return key_of(entry) not in repeated and (
                not self._evidence or self._evidence.surprise(entry) > 0.5
            )

        return [[list(filter(is_new, entries)) for entries in each] for each in readings]

    def _is_called_for(
        self, lines: list[str], reading: list[list[str]], way: Way, simpler: list[list[list[str]]]
    ) -> bool:
        if reading in simpler and (way.picks or len(lines) > 1):
            return False
        if (
            way.cost
            and self.look
            and not any(self._is_found(each) for entries in reading for each in entries)
        ):
            return False  # only the grid can show that a part of these lines is the words
        pairs = list(zip(reading, lines, strict=True))
        if self._evidence is None:
            # With no grid to ask, `Washington, D.C.` stays whole among single words.
            is_parted = 2 * sum(len(entries) > 1 for entries in reading) >= len(lines)
            return is_parted or 3 * sum(entries != [line.strip()] for entries, line in pairs) >= 2 * len(
                lines
            )
        return not way.picks or 2 * sum(entries != splitters.listed(line) for entries, line in pairs) >= len(
            lines
        )

    def _holds_several(self, line: str) -> bool:
        """Whether single spaces part words of this line that the grid spells, and nearly all are such."""
        if " " not in line or not self._evidence:
            return False
        parts = splitters.between_phrases(self._evidence, line)
        found = sum(self._evidence.surprise(part) > 0 for part in parts)
        return len(parts) > len(splitters.listed(line)) and found > max(len(parts) / 2, 1)

    def _table_bonus(self, lines: list[str], reading: list[list[str]], way: Way) -> float:
        """A table has its words in one column, and something else in the others."""
        if not (way.picks and self.look and len(lines) > 2 and all(len(each) == 1 for each in reading)):
            return 0.0
        counts = {len(splitters.listed(line)) for line in lines[1:]}
        return weights.TABLE_ROW * (len(counts) == 1 and counts != {1})

    # What a line is

    def _may_be_listed(self, paragraph: Paragraph, at: int) -> bool:
        line = paragraph.lines[at]
        if paragraph.topic == "key" and paragraph in self.finds.echoes:
            return False
        if paragraph.token_at(at).confidence < weights.LEGIBLE and not any(map(self._is_found, line.split())):
            return self._is_found(line)
        if line.isalpha() or self._evidence is None:
            return True
        return bool(splitters.listed(line[:1000])) and not self.is_figure(line)

    def _score_as_other_text(self, paragraph: Paragraph, at: int, look: Look) -> float:
        """In a file that is meant as a list, with no word found, only a title that stands out is skipped."""
        if not self._is_alone or self.look or paragraph.sheet.is_picture:
            return 0.0
        if at == 0 and len(paragraph.lines) > 1:
            first, second = paragraph.lines[:2]
            is_unmarked = not splitters.marker_length(first)
            if look.is_marked and is_unmarked:
                return weights.FOUND
            is_unlike = vocabulary.case_of(first) != vocabulary.case_of(second) and is_unmarked
            if is_unlike and len(splitters.listed(first)) == 1 and len(splitters.listed(second)) > 2:
                return weights.FOUND
        return -100.0

    def _line_score(self, paragraph: Paragraph, at: int, look: Look) -> float:
        token, line = paragraph.token_at(at), paragraph.lines[at]
        is_unmarked = bool(look.is_marked) and not splitters.marker_length(line)
        is_other_role = look.role is not None and token.role != look.role and bool(token.role or look.role)
        height = height_of(token.box) if look.height else 0
        return -(
            weights.OTHER_MARKER * is_unmarked
            + weights.OTHER_ROLE * is_other_role
            + weights.OTHER_SIZE
            * (max(abs(log(height / look.height)) - weights.SIZE_SLACK, 0) if height else 0)
            + weights.ECHO * (paragraph in self.finds.echoes)
        )

    def _parting(self, paragraph: Paragraph, above: int, at: int, *, is_first: bool) -> float:
        """The cost of listing only one of two lines that follow each other."""
        one, two = paragraph.lines[above][:200], paragraph.lines[at][:200]
        are_words = vocabulary.is_one_word(one) and vocabulary.is_one_word(two)
        is_one_case = vocabulary.case_of(one) == vocabulary.case_of(two)
        tokens = paragraph.token_at(above), paragraph.token_at(at)
        is_apart = at > above + 1 or (paragraph.is_spaced_out and not are_words)
        is_apart |= tokens[1].box.top - tokens[0].box.top > 1.5 * paragraph.leading
        if is_first and not (
            one.islower() or splitters.marker_length(one) or paragraph.topic or tokens[0].role == "item"
        ):
            # It may be a title, unless it is set like the rest and more of those are absent too.
            absent = sum(not any(map(self._is_found, each)) for each in paragraph.line_phrases[1:])
            is_apart |= not is_one_case or 8 * absent <= len(paragraph.line_phrases)
        are_alike = (are_words or is_one_case) and tokens[0].role == tokens[1].role and not is_apart
        return weights.PART_LIKE if are_alike else weights.PART_UNLIKE

    # What an entry is

    def _is_found(self, text: str) -> bool:
        return self._evidence is not None and text in self._evidence

    def _split_score(
        self, paragraph: Paragraph, at: int, entries: list[str], look: Look, cutting: float
    ) -> float:
        line = paragraph.lines[at][:SAMPLE_CHARACTERS]
        fields = splitters.listed(line)
        total = 0.0
        if len(entries) < len(fields):
            has_word = any(each not in entries and len(each) > 2 and each.isalpha() for each in fields)
            total -= weights.DROPPED_FIELD + weights.DROPPED_WORD * has_word
        if len(fields) == 1 and line[-1].isdecimal() and not entries[-1][-1].isdecimal():
            total -= weights.STRAY_MARK  # as in `Puzzle 2`
        if (cuts := len(entries) - len(fields)) > 0 and not (
            len(fields) == 1 and vocabulary.is_bare_list(fields[0])
        ):
            parts = sum(entry not in fields and not self._is_found(entry) for entry in entries)
            total -= cutting * (
                weights.CUT_AT_SPACE * cuts + weights.ABSENT_PART * parts / (1 if cuts < 3 else 2)
            )
        is_heading = at == 0 and self._has_groups and self._starts_with_absent_capital(paragraph)
        is_among_others = (len(paragraph.lines) > 1 or len(entries) > 1) and not is_heading
        for entry in entries:
            case = vocabulary.case_of(entry)
            if look.case and case and case != look.case:
                if "upper" in (case, look.case):
                    total -= weights.OTHER_CASE
                elif not (
                    is_among_others
                    and vocabulary.is_one_word(entry)
                    and (entry in fields or len(entries) > 1)
                ):
                    total -= weights.OTHER_CAPITAL
            total += self._worth(entry)
        return total

    def _worth(self, entry: str) -> float:
        evidence, is_found = self._evidence, self._is_found(entry)
        if evidence and is_found:
            worth = weights.LUCKY + (weights.FOUND - weights.LUCKY) * evidence.surprise(entry)
            worth += min(len(entry), 20) / 200  # so that `RED FOX` beats `FOX`
        else:
            worth = weights.ABSENT - weights.LONG_PHRASE * max(entry.count(" ") - 1, 0)
        is_letter = entry.isascii() and len(entry) <= 1 + (entry.lower() in vocabulary.COMPASS)
        if evidence and (is_letter or self.is_figure(entry)):
            worth -= weights.NO_WORD
        return worth if entry.isalpha() else worth - weights.STRAY_MARK * self._stray_marks(entry, is_found)

    def _stray_marks(self, entry: str, is_found: bool) -> int:
        count = sum(map(_STRAY_MARKS.__contains__, entry)) + entry.count("  ") + entry.count(" - ")
        count += entry[0] in "-'" or splitters.marker_length(entry) > 0
        count += entry.endswith(".") and entry.count(".") == 1
        is_doubted = self._evidence is not None and not is_found and not self._is_numeric
        return count + (is_doubted and ("_" in entry or any(word.isdecimal() for word in entry.split())))


def _are_numbers(paragraphs: Sequence[Paragraph]) -> bool:
    lines = [line[:200] for each in paragraphs[:100] for line in each.lines[:100]]
    return 2 * sum(entry.isdecimal() for line in lines for entry in splitters.listed(line)[:1]) > len(lines)
