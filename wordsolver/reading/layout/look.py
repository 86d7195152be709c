"""The score of a line's entries: whether the grid spells them, and how like the sure ones they look."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.evidence import Evidence

STRAY_MARKS = frozenset('!"#$%()*+,/:;<=>?@[\\]^_`{|}~\t•©')


class Look:
    """What the sure entries have in common: a case, a bullet or number, and being made of digits."""

    def __init__(
        self, evidence: Evidence | None, case: str | None, is_marked: bool, is_numeric: bool
    ) -> None:
        self._evidence = evidence
        self.case, self.is_marked, self.is_numeric = case, is_marked, is_numeric
        self.keeps_all = False  # no line with letters may be left without an entry
        self.is_in_list = False  # the paragraph that is being read has several entries

    def without_figures(self, entries: list[str]) -> list[str]:
        return entries if len(entries) < 2 else [entry for entry in entries if not self.is_figure(entry)]

    def is_other_case(self, text: str, fields: Sequence[str] | None = None) -> bool:
        """`fields` are those of the text's line, unless the text is the whole line."""
        case = vocabulary.case_of(text)
        if self.case is None or case in (self.case, ""):
            return False
        # In a list, a word may start with a capital where the others do not: a name, or the first word.
        is_listed_word = (
            self.is_in_list and (fields is None or text in fields) and vocabulary.is_one_word(text)
        )
        return not is_listed_word or "upper" in (case, self.case)

    def scores(self, lines: Sequence[str], reading: list[list[str]], doubt: float) -> list[float]:
        counts = Counter(entry for entries in reading for entry in entries)
        return [
            self._score(line, entries, counts, doubt) for line, entries in zip(lines, reading, strict=True)
        ]

    def _score(self, line: str, entries: list[str], counts: Counter[str], doubt: float) -> float:
        evidence, fields = self._evidence or (), splitters.listed(line)
        entries = self.without_figures(entries)
        total = -weights.DROPPED_FIELD * (len(entries) < len(fields)) - weights.CUT_AT_SPACE * max(
            len(entries) - len(fields), 0
        )
        if not entries and self.keeps_all and any(map(str.isalpha, line)):
            return -inf
        is_unmarked = self.is_marked and not splitters.marker_length(line)
        for entry in entries:
            total += self._worth(entry) - doubt * (
                1 - (self._evidence.surprise(entry) if self._evidence else 0)
            )
            total -= weights.OTHER_CASE * self.is_other_case(entry, fields)
            if entry not in evidence:
                total -= weights.REPEATED * (counts[entry] > 2) + weights.OTHER_MARKER * is_unmarked
                is_part = len(entries) > len(fields) and entry not in fields
                total -= weights.ABSENT_PART * is_part / (1 if len(entries) - len(fields) < 3 else 2)
        return total

    def _worth(self, entry: str) -> float:
        evidence = self._evidence
        is_found = evidence is not None and entry in evidence
        worth = weights.ABSENT
        if evidence and is_found:
            worth += (weights.FOUND - weights.ABSENT) * evidence.surprise(entry) + min(len(entry), 20) / 200
        elif (words := entry.count(" ") + 1) > 3:
            worth -= weights.LONG_PHRASE * (words - 3) / (2 if entry.isupper() else 1)
        if evidence and (
            self.is_figure(entry)
            or (entry.isascii() and len(entry) <= 1 + (entry.lower() in vocabulary.COMPASS))
        ):
            worth -= weights.NO_WORD
        return worth if entry.isalpha() else worth - weights.STRAY_MARK * self._stray_marks(entry, is_found)

    def _stray_marks(self, entry: str, is_found: bool) -> int:
        count = sum(map(STRAY_MARKS.__contains__, entry)) + entry.count("  ") + entry.count(" - ")
        count += entry[0] in "-'" or splitters.marker_length(entry) > 0
        count += entry.endswith(".") and entry.count(".") == 1
        is_doubted = self._evidence is not None and not is_found and not self.is_numeric
        return count + (is_doubted and any(word.isdecimal() for word in entry.split()))

    def is_figure(self, entry: str) -> bool:
        """A count or a position, where words are made of letters."""
        if self.is_numeric or entry.isalpha() or not entry.replace(".", "").replace(" ", "").isdecimal():
            return False
        return self._evidence is None or len(entry) < 3 or entry not in self._evidence
