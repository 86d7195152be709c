"""The features of a list's lines and entries, each counted with its weight from `weights`."""

from collections.abc import Container, Sequence
from math import log

from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.boxes import height_of
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.look import Look
from wordsolver.reading.layout.paragraphs import SAMPLE_CHARACTERS, Paragraph

_STRAY_MARKS = frozenset('!"#$%()*+,/:;<=>?@[\\]^_`{|}~\t•©')


class Features:
    """Scores text against one grid. With no `evidence` there is no grid, and nothing is found."""

    def __init__(self, paragraphs: Sequence[Paragraph], evidence: Evidence | None) -> None:
        self.evidence = evidence
        self._is_numeric = evidence.is_numeric if evidence else _are_numbers(paragraphs)
        # One capital may be a phone's, but if several groups each start with one, those are their headings.
        groups = set(filter(self._starts_with_absent_capital, paragraphs))
        self._headed_groups = groups if len(groups) > 1 else set()

    def is_found(self, text: str) -> bool:
        return self.evidence is not None and text in self.evidence

    def is_figure(self, text: str) -> bool:
        """Whether this is a count or a position, where words are made of letters."""
        if self._is_numeric or any(map(str.isalpha, text[:1000])):
            return False
        return any(map(str.isdecimal, text[:1000])) and (len(text) < 3 or not self.is_found(text))

    def is_copy_of_grid(self, line: str) -> bool:
        """Whether this is a row in spaced letters, as in a key, or all of the rows on one line."""
        rows, cols = self.evidence.grid.shape if self.evidence else (0, 0)
        lengths = list(map(len, splitters.words_in(line[:SAMPLE_CHARACTERS]))) if cols > 7 else [0]
        return (
            len(lengths) > 7
            and len(set(lengths)) == 1
            and (len(lengths), lengths[0]) in ((cols, 1), (rows, cols))
        )

    def without_figures(self, entries: list[str]) -> list[str]:
        """A line's entries without counts and positions, or a direction as in `OTTER,SE`."""
        if len(entries) == 2 and len(entries[0]) > 2 and entries[1].lower() in vocabulary.COMPASS:
            return entries[:1]
        return entries if len(entries) < 2 else [entry for entry in entries if not self.is_figure(entry)]

    def setting(self, paragraph: Paragraph, at: int, look: Look) -> float:
        """What a line pays for being set unlike the list."""
        token = paragraph.token_at(at)
        is_unmarked = bool(look.is_marked) and not splitters.marker_length(paragraph.lines[at])
        is_other_role = look.role is not None and token.role != look.role
        height = height_of(token.box)
        size = abs(log(height / look.height)) if height and look.height else 0
        return (
            weights.OTHER_MARKER * is_unmarked
            + weights.OTHER_ROLE * is_other_role
            + weights.OTHER_SIZE * max(size - weights.SIZE_SLACK, 0)
        )

    def parting(self, paragraph: Paragraph, above: int, at: int, *, is_first: bool) -> float:
        """The cost of listing only one of two lines that follow each other."""
        one, two = paragraph.lines[above][:200], paragraph.lines[at][:200]
        upper, lower = paragraph.token_at(above), paragraph.token_at(at)
        are_words = vocabulary.is_one_word(one) and vocabulary.is_one_word(two)
        is_one_case = vocabulary.case_of(one) == vocabulary.case_of(two)
        is_apart = at > above + 1 or (paragraph.is_spaced_out and not are_words)
        is_apart |= lower.box.top - upper.box.top > 1.5 * paragraph.leading
        is_item = one.islower() or splitters.marker_length(one) or upper.role == "item"
        if is_first and not is_item and not paragraph.topic:
            # It may be a title, unless it is set like the rest and some of those are absent too.
            absent = sum(not any(map(self.is_found, each)) for each in paragraph.line_phrases[1:])
            is_apart |= not is_one_case or 8 * absent <= len(paragraph.line_phrases)
        are_alike = (
            (are_words or is_one_case or upper.role == "item") and upper.role == lower.role and not is_apart
        )
        return weights.PART_LIKE if are_alike else weights.PART_UNLIKE

    def dropping(self, line: str, entries: list[str]) -> float:
        """What a line pays for the text that its entries leave out."""
        fields = splitters.listed(line)
        if len(entries) < len(fields):
            has_word = any(each not in entries and len(each) > 2 and each.isalpha() for each in fields)
            return weights.DROPPED_FIELD + weights.DROPPED_WORD * has_word
        drops_number = len(fields) == 1 and line[-1].isdecimal() and not entries[-1][-1].isdecimal()
        return weights.STRAY_MARK * drops_number  # as in `Puzzle 2`

    def cutting(self, line: str, entries: list[str], listed: Container[str]) -> float:
        """What a line pays for being cut at single spaces, where it may hold a phrase.

        A part that is `listed` on another line counts as an absent one does.
        """
        fields = splitters.listed(line)
        cuts = len(entries) - len(fields)
        if cuts <= 0 or (len(fields) == 1 and vocabulary.is_bare_list(fields[0])):
            return 0.0
        absent = sum(
            entry not in fields and (entry.lower() in listed or not self.is_found(entry)) for entry in entries
        )
        return weights.CUT_AT_SPACE * cuts + weights.ABSENT_PART * absent / (1 if cuts < 3 else 2)

    def other_case(self, paragraph: Paragraph, at: int, entries: list[str], look: Look) -> float:
        """One word among others may have a capital where they do not: it is a name, or was typed first.
        A short one may be all capitals, as `DNA` is."""
        is_heading = at == 0 and paragraph in self._headed_groups
        is_whole = len(paragraph.lines) > 1 and entries[0] in splitters.listed(paragraph.lines[at][:1000])
        may_have_capital = (len(entries) > 1 or is_whole) and not is_heading
        total = 0.0
        for entry in entries if look.case else ():
            if (case := vocabulary.case_of(entry)) in (look.case, ""):
                continue
            is_acronym = look.case == "mixed" and len(entry) < 6
            if "upper" in (case, look.case) and not is_acronym:
                total += weights.OTHER_CASE
            elif not (may_have_capital and vocabulary.is_one_word(entry)):
                total += weights.OTHER_CAPITAL
        return total

    def worth(self, entry: str) -> float:
        """What an entry earns by itself."""
        evidence, is_found = self.evidence, self.is_found(entry)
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
        is_doubted = self.evidence is not None and not is_found and not self._is_numeric
        return count + (is_doubted and ("_" in entry or any(word.isdecimal() for word in entry.split())))

    def _starts_with_absent_capital(self, paragraph: Paragraph) -> bool:
        first, *others = paragraph.lines[:100]
        is_unlike = first.istitle() and "".join(others).islower()
        return is_unlike and self.evidence is not None and first not in self.evidence


def _are_numbers(paragraphs: Sequence[Paragraph]) -> bool:
    lines = [line[:200] for each in paragraphs[:100] for line in each.lines[:100]]
    return 2 * sum(entry.isdecimal() for line in lines for entry in splitters.listed(line)[:1]) > len(lines)
