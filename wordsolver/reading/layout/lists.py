"""Which lines list a grid's words, and how they are split: every splitter is tried, and the score picks."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.look import STRAY_MARKS, Look
from wordsolver.reading.layout.paragraphs import (
    SAMPLE_CHARACTERS,
    SAMPLE_LINES,
    Paragraph,
    is_named_heading,
    role_of,
    word_column,
)
from wordsolver.reading.layout.splitters import Way

_MOST_SHARE = 0.8  # of the found words, for a case or a marker to be the list's own


def read_list(
    paragraphs: Sequence[Paragraph], evidence: Evidence | None, layout: str | None, *, is_alone: bool
) -> tuple[list[str], list[tuple[Paragraph, int]]]:
    """The words in these paragraphs, and the indices of the other lines.

    `is_alone` says that the paragraphs are a file which is meant as a list.
    """
    is_one_run = len(paragraphs) == 1 or all(len(each.lines) == 1 for each in paragraphs)
    if paragraphs and is_alone and is_one_run and all(each.role != "key" for each in paragraphs):
        plain = _plain_words([line for each in paragraphs for line in each.lines])
        if plain and not is_named_heading(paragraphs[0], evidence):
            return plain, []
    words: list[str] = []
    skipped: list[tuple[Paragraph, int]] = []
    if any(paragraph.exact for paragraph in paragraphs):
        skipped.extend((each, at) for each in paragraphs if not each.exact for at in each.indices)
        paragraphs = [each for each in paragraphs if each.exact]
    judge = _Judge(paragraphs, evidence, layout, is_alone)
    read = [judge.read(paragraph) for paragraph in paragraphs]
    for paragraph, lines in zip(paragraphs, _without_repeats(paragraphs, read, evidence), strict=True):
        for index, entries in zip(paragraph.indices, lines, strict=True):
            words.extend(entries)
            if not entries and index >= 0:
                skipped.append((paragraph, index))
    return words, skipped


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
    return (
        words
        if is_plain and len({vocabulary.case_of(word) == "upper" for word in words if len(word) > 1}) < 2
        else None
    )


def _without_repeats(
    paragraphs: Sequence[Paragraph], read: list[list[list[str]]], evidence: Evidence | None
) -> list[list[list[str]]]:
    """An answer key, or the list shown again, adds nothing. A word twice in one list stays twice."""
    if len(read) > 1 and len(read[0]) == 1 == len(read[0][0]) and paragraphs[0].role == "text":
        later = {entry.lower() for lines in read[1:] for entries in lines for entry in entries}
        read[0] = [[]] if read[0][0][0].lower() in later else read[0]  # a title that is one of the words
    seen: set[str] = set()
    for at, (paragraph, lines) in enumerate(zip(paragraphs, read, strict=True)):
        words = {entry.lower().replace(" ", "") for entries in lines for entry in entries}
        if seen and (paragraph.role == "key" or (2 * len(words & seen) >= len(words) > 1)):
            is_kept = paragraph.role != "key" and (evidence is None or paragraph.exact)
            read[at] = [
                [
                    entry
                    for entry in entries
                    if entry.lower().replace(" ", "") not in seen
                    and (is_kept or (paragraph.role != "key" and evidence and evidence.surprise(entry) > 0.9))
                ]
                for entries in lines
            ]
        else:
            seen |= words if len(paragraphs) > 1 else set()
    return read


class _Judge:
    """Scores entries by what the grid spells, and by how like the sure ones they look."""

    def __init__(
        self, paragraphs: Sequence[Paragraph], evidence: Evidence | None, layout: str | None, is_alone: bool
    ) -> None:
        self._evidence, self._is_alone = evidence, is_alone
        self._ways = splitters.ways(evidence)
        self._forced = {"lines": splitters.whole, "words": splitters.at_every_space}.get(layout or "")
        self._finds = {each: self._finds_in(each) for each in paragraphs}
        self._all_finds = sum(self._finds.values())
        self._look = self._look_of(paragraphs)
        self._look.keeps_all = is_alone and not self._all_finds
        # One capital may be a phone's, but if several groups each start with one, those are their headings.
        self._has_groups = sum(map(self._starts_with_absent_capital, paragraphs)) > 1
        self._doubts: dict[Paragraph, float] = {}
        self._follows_list = False
        self._role = "text"

    def read(self, paragraph: Paragraph) -> list[list[str]]:
        """The entries on each line."""
        if paragraph.exact:
            return [[line] for line in paragraph.lines]
        paragraph.role = paragraph.role if paragraph.role != "text" else self._role  # type: ignore[assignment]
        start = int(is_named_heading(paragraph, self._evidence))
        if start:
            paragraph.role = role_of(paragraph.lines[0])
        self._role = paragraph.role if start == len(paragraph.lines) else "text"
        lines = self._rejoined(_without_numbering(paragraph.lines[start:]))
        if not lines:
            return [[]] * start
        is_heading_first = self._has_groups and self._starts_with_absent_capital(paragraph)
        has_several = len(lines) > 1 or len(splitters.listed(lines[0])) > 1
        self._look.is_in_list = has_several and not is_heading_first
        if self._forced:
            read = list(map(self._forced, lines))
        elif not is_heading_first and (words := _plain_words(lines)) and self._is_the_list(paragraph, words):
            read = [[word] for word in words]
        elif self._are_short_words(paragraph, lines):
            read = list(map(splitters.listed, lines))
        elif self._evidence and self._is_unspelled_list(paragraph, lines, self._evidence):
            read = [splitters.between_phrases(self._evidence, line) for line in lines]
        elif (column := word_column(lines, self._evidence)) is not None:
            read = [
                [],
                *(
                    [field for field in splitters.table_fields(line)[column:][:1] if field]
                    for line in lines[1:]
                ),
            ]
        else:
            read = self._best(paragraph, lines)
        self._follows_list = any(read) and bool(self._evidence) and self._is_mostly_found(paragraph)
        return [[]] * start + (_down_columns(read) if paragraph.sheet.page.unit == "point" else read)

    def _starts_with_absent_capital(self, paragraph: Paragraph) -> bool:
        first, *others = paragraph.lines[:SAMPLE_LINES]
        is_unlike = first.istitle() and "".join(others).islower()
        return is_unlike and self._evidence is not None and first not in self._evidence

    def _is_the_list(self, paragraph: Paragraph, words: list[str]) -> bool:
        """Whether these single words are the list, or a part of it, and not a title or a footer."""
        if not self._evidence or (len(words) == 1 and (self._all_finds or not paragraph.is_below_grid)):
            return False
        if self._all_finds:
            return self._is_mostly_found(paragraph)
        is_beside_grid = paragraph.is_below_grid or paragraph.is_above_grid
        return is_beside_grid and 2 * sum(word in self._evidence for word in words[:SAMPLE_LINES]) >= len(
            words
        )

    def _are_short_words(self, paragraph: Paragraph, lines: list[str]) -> bool:
        """Whether the grid spells every entry next to it, though chance alone could explain each one."""
        evidence, is_beside_grid = self._evidence, paragraph.is_below_grid or paragraph.is_above_grid
        if not evidence or self._all_finds or not is_beside_grid or sum(map(len, lines)) > SAMPLE_CHARACTERS:
            return False
        entries = [entry for line in lines for entry in splitters.listed(line)]
        evidence.ask(entries)
        return len(entries) > 1 and all(entry[1:].isalpha() and entry in evidence for entry in entries)

    def _is_unspelled_list(self, paragraph: Paragraph, lines: list[str], evidence: Evidence) -> bool:
        """Whether words with only spaces between are the list, though the grid cannot show it."""
        is_announced = self._is_alone or paragraph.role == "list"
        if evidence.is_numeric:  # which spells most short numbers by chance
            return is_announced and all(n.isdecimal() and len(n) > 2 for line in lines for n in line.split())
        is_placed = paragraph.is_below_grid and vocabulary.case_of(lines[0]) == vocabulary.case_of(
            evidence.text
        )
        is_short = sum(map(len, lines)) < SAMPLE_CHARACTERS
        return (
            self._all_finds < 2
            and is_short
            and (is_announced or is_placed)
            and all(map(vocabulary.is_bare_list, lines))
        )

    def _finds_in(self, paragraph: Paragraph) -> float:
        """About how many of its words are found. Far from the grid, one short word is only chance, and so
        are a few in long lines of prose."""
        if not (evidence := self._evidence):
            return 0.0
        is_placed = (
            self._is_alone or paragraph.is_below_grid or paragraph.is_above_grid or paragraph.role != "text"
        )
        guesses = 3 + max(line.count(" ") for line in paragraph.lines[:SAMPLE_LINES])
        phrases = paragraph.phrases()
        return evidence.total(phrases) if is_placed or evidence.total(phrases, guesses) > 0.9 else 0.0

    def _look_of(self, paragraphs: Sequence[Paragraph]) -> Look:
        evidence = self._evidence
        if evidence and self._all_finds:
            main = max(paragraphs, key=self._finds.__getitem__)
            paragraphs = [main] if 2 * self._finds[main] > self._all_finds + 1 else paragraphs
            lines = [pair for each in paragraphs for pair in zip(each.lines, each.line_phrases, strict=False)]
            sure = [
                (entry, line)
                for line, phrases in lines
                for entry in phrases
                if evidence.surprise(entry) > 0.5
            ]
        else:
            paragraphs = [each for each in paragraphs if each.is_below_grid] or paragraphs
            texts = [line[:200] for each in paragraphs[:100] for line in each.lines[:100]]
            sure = [
                (entry, line) for line in texts for entry in splitters.listed(line)[: 3 if evidence else 1]
            ]
        is_announced = self._is_alone or any(each.role == "list" for each in paragraphs)
        if evidence and not self._all_finds and not is_announced and len(sure) < 3:
            is_lower = any(entry.islower() for entry, _ in sure)
            return Look(
                evidence,
                "lower" if is_lower else vocabulary.case_of(evidence.text),
                False,
                evidence.is_numeric,
            )
        cases = Counter(vocabulary.case_of(entry) for entry, _ in sure).most_common(1)
        least = len(sure) * (_MOST_SHARE if self._all_finds else 0.65)
        return Look(
            evidence,
            cases[0][0] if cases and cases[0][1] >= least else None,
            sum(splitters.marker_length(line) > 0 for _, line in sure) >= least > 0,
            evidence.is_numeric if evidence else 2 * sum(entry.isdecimal() for entry, _ in sure) > len(sure),
        )

    def _rejoined(self, lines: list[str]) -> list[str]:
        """Mend a phrase that was wrapped across two lines of commas."""
        for at in range(min(len(lines), 200) - 1) if self._evidence else ():
            start, comma, end = lines[at].rpartition(",")
            following = lines[at + 1].partition(",")[0]
            if comma and end.strip() and following and f"{end} {following}" in (self._evidence or ()):
                lines[at : at + 2] = start, f"{end.strip()} {lines[at + 1]}"
        return lines

    def _best(self, paragraph: Paragraph, lines: list[str]) -> list[list[str]]:
        """The split that suits the paragraph best. A line may have its own, or be skipped, at a price."""
        sample = [line[:SAMPLE_CHARACTERS] for line in lines[:SAMPLE_LINES]]
        readings = self._readings(sample)
        doubt = self._doubts[paragraph] = self._doubt(paragraph, sample)
        scores = {way: self._look.scores(sample, reading, doubt) for way, reading in readings.items()}
        others = [self._other_choice(paragraph, sample, at, scores) for at in range(len(sample))]

        def total(way: Way) -> float:
            lines = (max(own, other) for own, (other, _) in zip(scores[way], others, strict=True))
            return round(sum(lines) + self._table_bonus(sample, readings[way]), 6)

        best = max(readings, key=total)
        if (
            self._table_bonus(sample, readings[best])
            and all(len(line.split()) <= 2 for line in sample)
            and not any(map(str.isdecimal, sample[-1]))
        ):
            paragraph.sheet.remark(
                paragraph.indices[0],
                "took one column of this table as the words, as the others are not found",
            )
        chosen = [
            best if own >= other else way for own, (other, way) in zip(scores[best], others, strict=True)
        ]
        # A line that looks like its neighbours is listed, even if nothing on it is found.
        is_cut = best.in_bulk is not best.split
        is_usual = not is_cut or 2 * sum(len(entries) > 1 for entries in readings[best]) > len(sample)
        for at in range(1, len(sample)) if not doubt and any(chosen) else ():
            if self._is_absent_but_alike(sample[at]):
                chosen[at] = best if is_usual and readings[best][at] else next(iter(readings))
        chosen += [best] * (len(lines) - len(sample))
        paragraph.sheet.spend(sum(10 + len(line) // 4 for line in lines if not line.isalpha()))
        read = []
        for at, (way, line) in enumerate(zip(chosen, lines, strict=True)):
            is_sampled = at < len(sample) and len(line) <= SAMPLE_CHARACTERS
            entries = [] if way is None else readings[way][at] if is_sampled else way.in_bulk(line)
            read.append(self._look.without_figures(entries))
        is_key = (
            best.drops and not self._is_alone and all(any(map(str.isdecimal, line)) for line in sample[1:3])
        )
        if is_key and self._evidence and self._evidence.text.isupper():
            # A key names what the grid holds, so its words are given as the grid has them.
            return [[entry.upper() if entry.islower() else entry for entry in entries] for entries in read]
        return read

    def _is_absent_but_alike(self, line: str) -> bool:
        evidence, look = self._evidence, self._look
        marker = splitters.marker_length(line)
        is_alike = (
            splitters.is_plain(line[marker:])
            and look.is_marked == bool(marker)
            and not look.is_other_case(line)
        )
        is_heading = role_of(line) != "text" or line.count(" ") > 6
        return (
            evidence is not None
            and is_alike
            and not is_heading
            and not evidence.total(splitters.phrases_in(line))
        )

    def _readings(self, lines: list[str]) -> dict[Way, list[list[str]]]:
        """Each way that is worth scoring, and its entries for each line."""
        readings: dict[Way, list[list[str]]] = {}
        for way in self._ways[:1] if all(map(str.isalpha, lines)) else self._ways:
            reading = list(map(way.split, lines))
            changed = sum(entries != [line.strip()] for entries, line in zip(reading, lines, strict=True))
            is_parted = 2 * sum(len(entries) > 1 for entries in reading) >= len(lines)
            if readings and self._evidence is None and not (is_parted or 3 * changed >= 2 * len(lines)):
                continue  # With no grid to ask, a split must be one that most lines call for.
            if (
                way.drops
                and len(lines) < 3
                and all(line.replace(",", "").replace(" ", "").isalpha() for line in lines)
            ):
                reading = reading if way.split is splitters.capitals else list(map(splitters.listed, lines))
            if way.drops and 2 * changed < len(lines):
                reading = [
                    [line]
                    if line.isupper() and "," not in line and not any(map(str.isdecimal, line))
                    else entries
                    for entries, line in zip(reading, lines, strict=True)
                ]
            if reading not in readings.values():
                readings[way] = reading
        if self._evidence:
            self._evidence.ask(entry for each in readings.values() for entries in each for entry in entries)
        return readings

    def _doubt(self, paragraph: Paragraph, lines: Sequence[str]) -> float:
        """What an absent entry pays for being here: nothing, if something shows that this is a list."""
        if (paragraph.role == "list" and not self._all_finds) or self._is_mostly_found(paragraph):
            return 0.0
        if self._is_alone and (not self._all_finds or len(lines) > 1):
            return 0.0
        entries = [entry for line in lines for entry in splitters.listed(line)]
        is_one_case = len(set(map(vocabulary.case_of, entries))) == 1 or "".join(entries)[1:].islower()
        is_tidy = is_one_case and all(
            entry.count(" ") < 2 and not any(map(STRAY_MARKS.__contains__, entry)) for entry in entries
        )
        is_tidy |= bool(self._finds[paragraph]) and all(map(str.isalpha, entries))
        if self._all_finds:
            is_placed = self._follows_list or bool(self._finds[paragraph]) or paragraph.role == "list"
        else:
            is_placed = paragraph.is_below_grid or (
                paragraph.is_above_grid
                and (
                    len(entries) > min(len(lines), 2)
                    or all(entry in (self._evidence or ()) for entry in entries)
                )
            )
        return 0.0 if is_tidy and is_placed else weights.UNSUPPORTED

    def _is_mostly_found(self, paragraph: Paragraph) -> bool:
        return 3 * self._finds[paragraph] >= len(paragraph.line_phrases)

    def _other_choice(
        self, paragraph: Paragraph, lines: Sequence[str], at: int, scores: dict[Way, list[float]]
    ) -> tuple[float, Way | None]:
        """The best that a line can do apart from its paragraph: be skipped, or be split in another way."""
        if self._is_alone and len(lines[at]) == 1 and lines[at].isalpha():
            return weights.ABSENT, self._ways[0]
        if self._is_alone and not self._all_finds:
            # Nothing says what a word is here, so only a title that stands out is skipped.
            is_title = at == 0 and len(lines) > 1 and self._stands_out(lines[0], lines[1])
            return (
                weights.FOUND if is_title or (self._evidence and self._look.is_figure(lines[at])) else -inf
            ), None
        # Only the grid can vouch for picking one part out of a line.
        has_find = self._evidence and self._evidence.total(splitters.phrases_in(lines[at]))
        way = max((way for way in scores if has_find or not way.drops), key=lambda way: scores[way][at])
        may_be_title = at == 0 and not (lines[0].isalpha() and lines[0].islower())
        is_at_end = may_be_title or (at == len(lines) - 1 and " " in lines[at]) or paragraph.is_spaced_out
        own, skip = scores[way][at] - weights.OWN_SPLIT, self._skip_score(paragraph, lines[at], is_at_end)
        return (skip, None) if skip >= own else (own, way)

    def _skip_score(self, paragraph: Paragraph, line: str, is_at_end: bool) -> float:
        """A line at either end may be a title or a footer, and one inside a list hardly is."""
        evidence, finds = self._evidence, self._finds[paragraph]
        found = [each for each in splitters.phrases_in(line) if evidence and evidence.surprise(each) > 0.5]
        is_aside = finds < 2 and self._all_finds > finds + 1 and paragraph.role != "list"
        fields = splitters.listed(line)
        if is_aside and all(self._look.is_other_case(each, fields) for each in found or [line]):
            return weights.FOUND  # a title or a label, even if the grid happens to spell it
        if is_at_end and (not found or self._look.is_other_case(line)):
            return 0.0
        is_in_list = finds and (self._is_alone or not self._doubts[paragraph])
        return -weights.SKIPPED_INSIDE if is_in_list and not self._look.is_figure(line) else 0.0

    def _stands_out(self, first: str, second: str) -> bool:
        if self._look.is_marked or splitters.marker_length(second):
            return self._look.is_marked and not splitters.marker_length(first)
        is_unlike = vocabulary.case_of(first) != vocabulary.case_of(second)
        return is_unlike and len(splitters.listed(first)) == 1 and len(splitters.listed(second)) > 2

    def _table_bonus(self, lines: Sequence[str], reading: list[list[str]]) -> float:
        """A table has its words in one column, and something else in the others."""
        counts = {len(splitters.listed(line)) for line in lines[1:]}
        is_table = len(lines) > 2 and len(counts) == 1 and counts != {1} and self._all_finds > 0
        return weights.TABLE_ROW * len(lines) * (is_table and all(len(entries) == 1 for entries in reading))


def _down_columns(read: list[list[str]]) -> list[list[str]]:
    """A printed list runs down each of its columns, unless it is in alphabetical order across."""
    across = [entry for entries in read for entry in entries]
    counts = [len(entries) for entries in read if entries]
    if across == sorted(across, key=str.lower) or counts != sorted(counts, reverse=True):
        return read
    down = (entries[at] for at in range(max(counts)) for entries in read if at < len(entries))
    return [[next(down) for _ in entries] for entries in read]


def _without_numbering(lines: list[str]) -> list[str]:
    """`1 OTTER`, `2 HERON`, `3 NEWT` is numbered, and `1 John`, `2 John`, `3 John` is not."""
    if len(lines) < 3 or not lines[0].startswith(("1 ", "01 ")):
        return lines
    numbers, _, rests = zip(*(line.partition(" ") for line in lines), strict=True)
    counts_up = [number.lstrip("0") for number in numbers] == list(map(str, range(1, len(lines) + 1)))
    return (
        list(map(str.strip, rests)) if counts_up and len(set(rests)) == len(rests) and all(rests) else lines
    )
