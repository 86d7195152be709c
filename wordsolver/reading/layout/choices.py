"""Each line's choices, as `decode` takes them: its entries and its score in every way of splitting it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple, TypeAlias

from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.decode import Step
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.features import Features
from wordsolver.reading.layout.look import Finds, Look, key_of, own_look
from wordsolver.reading.layout.paragraphs import SAMPLE_CHARACTERS, SAMPLE_LINES, Paragraph, word_column
from wordsolver.reading.layout.splitters import Way

_MOST_COLUMNS = 6  # with no grid to ask, a line of more fields is so many words

Split: TypeAlias = list[list[str]]  # the entries on each of some lines


class Choice(NamedTuple):
    """A line that may be in the list. In state 0 it is not, and in state n it is split in the nth way."""

    paragraph: Paragraph
    at: int  # in the paragraph
    ways: Sequence[Way]
    entries: Sequence[list[str]]  # in each state
    step: Step


class Choices:
    """The lines of one puzzle's paragraphs. `is_alone` says that they are a file which is meant as a list.

    Lines that can be no entry, such as a count, are left out. So are those past the sample of a long list.
    `no_lists` are paragraphs that are known to be other text, whatever words they have.
    """

    def __init__(
        self,
        paragraphs: Sequence[Paragraph],
        evidence: Evidence | None,
        layout: str | None,
        is_alone: bool,
        no_lists: Container[Paragraph] = (),
    ) -> None:
        self._paragraphs, self._evidence = paragraphs, evidence
        self._layout, self._is_alone = layout, is_alone
        self.features = Features(paragraphs, evidence)
        self._finds = Finds(paragraphs, evidence, no_lists)
        self.echoed = self._finds.echoed
        self._look = self._finds.look()  # None if no word is found
        self._supported = set(filter(self._is_supported, paragraphs))
        # The list starts at no cost in those, and in what leads into one and is no lone title.
        self._openings = set(self._supported)
        for after, each in pairwise(reversed(paragraphs)):
            leads_in = len(each.lines) > 1 and after in self._supported
            leads_in |= each.is_in_row and after in self._openings
            if leads_in and self._look and after.group is each.group and after.heading is None:
                self._openings.add(each)

    def __iter__(self) -> Iterator[Choice]:
        group = None
        for paragraph in self._paragraphs:
            for choice in self._choices(paragraph, is_next=paragraph.group is group):
                yield choice
                group = paragraph.group

    def _choices(self, paragraph: Paragraph, *, is_next: bool) -> Iterator[Choice]:
        places = [
            at for at in range(min(len(paragraph.lines), SAMPLE_LINES)) if self._may_be_listed(paragraph, at)
        ]
        lines = [paragraph.lines[at][:SAMPLE_CHARACTERS] for at in places]
        ways = self._ways_for(paragraph)
        splits = self._splits(paragraph, lines, ways)
        costs = [0.0, *(way.cost for way in ways)]
        start = weights.START * (paragraph not in self._openings)
        for n, scores in enumerate(self._scores(paragraph, places, ways, splits)):
            if n:
                part = self.features.parting(paragraph, places[n - 1], places[n], is_first=n == 1)
                switch = weights.SWITCH if self._look else inf  # only the grid can show that a line is odd
                step = Step(scores, start + part, part, 0, switch, costs)
            else:
                carry = (
                    min(weights.NEW_SECTION * (paragraph.heading is not None), start) if is_next else start
                )
                step = Step(scores, start, 0, carry, 0, costs)
            yield Choice(paragraph, places[n], ways, [[], *(split[n] for split in splits)], step)

    def _scores(
        self, paragraph: Paragraph, places: list[int], ways: Sequence[Way], splits: list[Split]
    ) -> Iterator[list[float]]:
        """For each line, its score in each state."""
        features, look = self.features, self._look or self._own_look(paragraph)
        lines = [paragraph.lines[at][:SAMPLE_CHARACTERS] for at in places]
        prior = weights.SUPPORTED if paragraph in self._supported else -weights.UNSUPPORTED * (not self._look)
        prior -= weights.ECHO * (paragraph in self._finds.echoes)
        counts = [Counter(entry for entries in split for entry in entries) for split in splits]
        are_columns = [
            way.picks and self._is_column(lines, split) for way, split in zip(ways, splits, strict=True)
        ]
        several = [self._holds_several(line) for line in lines]
        total = sum(several)
        listed = {field.lower() for line in lines for field in splitters.listed(line)}
        for n, (at, line) in enumerate(zip(places, lines, strict=True)):
            base = prior - features.setting(paragraph, at, look)
            # If half of the other lines hold several words with only spaces between, so may this one.
            cutting = max(1 - 2 * (total - several[n]) / max(len(lines) - 1, 1), 0)
            scores = [self._score_as_other_text(paragraph, at, look)]
            for way, split, count, is_column in zip(ways, splits, counts, are_columns, strict=True):
                if not (entries := split[n]):
                    scores.append(-inf)
                    continue
                absent = [entry for entry in entries if not features.is_found(entry)]
                scores.append(
                    base
                    + sum(map(features.worth, entries))
                    + weights.TABLE_ROW * (is_column and (n > 0 or not absent))  # the first may be a header
                    - weights.REPEATED * sum(count[entry] > 2 for entry in absent)
                    - features.other_case(paragraph, at, entries, look)
                    * bool(self._evidence or not way.picks)
                    - features.dropping(line, entries)
                    - features.cutting(line, entries, listed) * cutting
                )
            yield scores

    def _is_supported(self, paragraph: Paragraph) -> bool:
        """Whether its heading, its words or its place show that it is a list."""
        size, is_printed = len(paragraph.lines), paragraph.sheet.page.is_printed
        if paragraph in self._finds.echoes:
            return False
        if paragraph.topic == "list":
            return True
        if self._look:
            found = self._finds.counts[paragraph]
            has_all = found == self._finds.total
            if size == 1 and found < 1.5 and not has_all and not is_printed:
                return False  # one word may be a title that the grid spells
            return 3 * found >= len(paragraph.line_phrases) or (size > 1 and (has_all or self._is_alone))
        if self._is_alone or paragraph.is_below_grid:
            return True
        if is_printed:
            return size > (5 if paragraph.sheet.is_picture else 2)  # a screen's list is longer than its menu
        entries = [entry for line in paragraph.lines[:10] for entry in splitters.listed(line[:1000])]
        is_no_title = len(entries) > min(size, 2) or all(map(self.features.is_found, entries))
        return paragraph.is_above_grid and is_no_title

    def _own_look(self, paragraph: Paragraph) -> Look:
        is_announced = self._is_alone or paragraph.topic == "list"
        grid_case = None if is_announced or not self._evidence else vocabulary.case_of(self._evidence.text)
        return own_look(paragraph, grid_case)

    def _may_be_listed(self, paragraph: Paragraph, at: int) -> bool:
        line, is_found = paragraph.lines[at], self.features.is_found
        if paragraph.topic == "key" and paragraph in self._finds.echoes:
            return False
        if paragraph.sheet.is_picture and vocabulary.is_control(line):
            return is_found(line)
        if paragraph.token_at(at).confidence < weights.LEGIBLE:
            return is_found(line) or any(map(is_found, line.split()))
        if line.isalpha() or self._evidence is None:
            return True
        return bool(splitters.listed(line[:1000])) and not (
            self.features.is_figure(line) or self.features.is_copy_of_grid(line)
        )

    def _score_as_other_text(self, paragraph: Paragraph, at: int, look: Look) -> float:
        """In a file that is meant as a list, with no word found, only a title that stands out is skipped."""
        if not self._is_alone or self._look or paragraph.sheet.is_picture:
            return 0.0
        if at == 0 and len(paragraph.lines) > 1 and not splitters.marker_length(paragraph.lines[0]):
            first, second = (splitters.listed(line[:1000]) for line in paragraph.lines[:2])
            is_unlike = vocabulary.case_of(paragraph.lines[0]) != vocabulary.case_of(paragraph.lines[1])
            if look.is_marked or (is_unlike and len(first) == 1 and len(second) > 2):
                return weights.FOUND
        return -weights.SKIPPED

    def _ways_for(self, paragraph: Paragraph) -> list[Way]:
        if forced := {"lines": splitters.whole, "words": splitters.at_every_space}.get(self._layout or ""):
            return [Way(forced)]
        if (column := word_column(paragraph.lines, self._evidence)) is not None:
            return [Way(splitters.named_column(paragraph.lines[0], column))]
        if all(map(str.isalpha, paragraph.lines)):  # which every way reads alike
            return [Way(splitters.whole)]
        return splitters.ways(self._evidence, paragraph.lines[:SAMPLE_LINES])

    def _splits(self, paragraph: Paragraph, lines: list[str], ways: Sequence[Way]) -> list[Split]:
        """The lines in each way. A way that the paragraph does not call for gives no entries."""
        by_line = [
            [[line]] * len(ways) if line.isalpha() else [way.split(line) for way in ways] for line in lines
        ]
        if self._evidence:
            self._evidence.ask(entry for line in by_line for entries in line for entry in entries)
        splits: list[Split] = []
        for at, way in enumerate(ways):
            split = [self.features.without_figures(line[at]) for line in by_line]
            is_new = split not in splits or (len(lines) == 1 and not way.picks)
            splits.append(
                split if not at or (is_new and self._is_called_for(lines, split, way)) else [[]] * len(lines)
            )
        if not (repeated := self._finds.echoes.get(paragraph)):
            return splits

        def adds_word(entry: str) -> bool:
            return key_of(entry) not in repeated and (
                not self._evidence or self._evidence.surprise(entry) > 0.5
            )

        return [[list(filter(adds_word, entries)) for entries in split] for split in splits]

    def _is_called_for(self, lines: list[str], split: Split, way: Way) -> bool:
        pairs = list(zip(split, lines, strict=True))
        if self._evidence is None:
            is_phrases = len(lines) < 3 and "".join(lines).replace(",", "").replace(" ", "").isalpha()
            if way.picks and (
                is_phrases or any(len(splitters.listed(line)) > _MOST_COLUMNS for line in lines)
            ):
                return False
            # With no grid to ask, `Washington, D.C.` stays whole among single words.
            parted, changed = (
                sum(len(each) > 1 for each in split),
                sum(e != [line.strip()] for e, line in pairs),
            )
            return 2 * parted >= len(lines) or 3 * changed >= 2 * len(lines)
        found = sum(len(each) > 2 and self.features.is_found(each) for entries in split for each in entries)
        if way.cost and self._look and (not found or (way.picks and 4 * found < len(lines))):
            return False  # only the grid can show that a part of these lines is the words
        return not way.picks or 2 * sum(each != splitters.listed(line) for each, line in pairs) >= len(lines)

    def _holds_several(self, line: str) -> bool:
        """Whether single spaces part the words of this line, and the grid spells most of them."""
        if " " not in line or not self._evidence:
            return False
        parts = splitters.between_phrases(self._evidence, line)
        found = sum(self._evidence.surprise(part) > 0 for part in parts)
        return len(parts) > len(splitters.listed(line)) and found > max(len(parts) / 2, 1)

    def _is_column(self, lines: list[str], split: Split) -> bool:
        """Whether the split takes one field from each row of a table whose rows are equally long."""
        if not self._look or len(lines) < 3 or any(len(entries) != 1 for entries in split):
            return False
        counts = {len(splitters.listed(line)) for line in lines[1:]}
        return len(counts) == 1 and counts != {1}
