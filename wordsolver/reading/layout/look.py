"""How a list is set, going by the entries that the grid spells, and which paragraphs hold those."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from wordsolver.reading.layout import splitters, vocabulary
from wordsolver.reading.layout.boxes import height_of, middle_value
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.paragraphs import Paragraph

Value = TypeVar("Value", bound=Hashable)

_SAMPLE = 100  # lines of a paragraph that show how it is set


class Look(NamedTuple):
    """What most of a list's entries have in common. None is for a trait in which they differ."""

    case: str | None = None
    is_marked: bool | None = None  # by a bullet or a number
    role: str | None = None
    height: float = 0  # of the type, if the page is printed


class Finds:
    """The words of one puzzle's paragraphs that its grid spells."""

    def __init__(
        self, paragraphs: Sequence[Paragraph], evidence: Evidence | None, no_lists: Container[Paragraph]
    ) -> None:
        # About how many of a paragraph's words were put in the grid on purpose.
        self.counts = dict.fromkeys(paragraphs, 0.0)
        # Each paragraph that mostly repeats better ones, with the entries of those; and the better ones.
        self.echoes: dict[Paragraph, Container[str]] = {}
        self.echoed: set[Paragraph] = set()
        self._spelled: dict[Paragraph, list[tuple[int, str]]] = {each: [] for each in paragraphs}
        ranks = {
            each: self._count(each, evidence) for each in paragraphs if evidence and each not in no_lists
        }
        seen: dict[str, Paragraph] = {}
        for each in sorted(paragraphs, key=lambda one: (*_signs_of_copy(one), -ranks.get(one, 0))):
            words = {key_of(entry) for _, entry in self._spelled[each]}
            repeated = [seen[word] for word in words if word in seen]
            is_echo = each.topic == "key" or 2 * len(repeated) >= len(words) > 0
            # Printed columns are one list, though `Answer key` heads the first or a word is in two.
            if each.is_in_row and len(repeated) < 2 and any(one.group is each.group for one in seen.values()):
                is_echo = False
            if seen and is_echo:
                self.echoes[each], self.counts[each] = seen, 0.0
                self.echoed.update(repeated)
            elif len(paragraphs) > 1 and (words or not evidence):
                listed = (entry for line in each.lines[:_SAMPLE] for entry in splitters.listed(line[:1000]))
                seen.update((word, each) for word in words.union(map(key_of, listed)) if word not in seen)
        self.total = sum(self.counts.values())

    def _count(self, paragraph: Paragraph, evidence: Evidence) -> float:
        """Returns a rank, which is highest for a paragraph of many such words and little else."""
        evidence.ask(paragraph.phrases())
        count = found_letters = letters = 0.0
        for at, (line, phrases) in enumerate(zip(paragraph.lines, paragraph.line_phrases, strict=False)):
            # The more words a line has, the likelier it is that the grid spells one by chance.
            tries = 3 + line.count(" ") / 2
            spelled = sorted((each for each in phrases if evidence.surprise(each, tries) > 0.5), key=len)
            whole = {key_of(each): each for each in reversed(spelled)}  # without bullets and quotes
            self._spelled[paragraph] += [(at, each) for each in whole.values()]
            count += sum(evidence.surprise(each, tries) for each in whole.values())
            found_letters += sum(map(len, whole))
            letters += sum(map(str.isalnum, line[:1000]))
        density = min(found_letters / max(letters, 1), 1)
        self.counts[paragraph] = count * min(8 * density, 1)  # a few words in prose count for little
        return count * (0.5 + density)

    def look(self) -> Look | None:
        """None if too little is found to show one."""
        if self.total < 0.8:
            return None
        most = max(self.counts.values())
        chosen = [each for each, count in self.counts.items() if count >= min(most / 2, 2)]
        return _look_of([(each, at, entry) for each in chosen for at, entry in self._spelled[each]])


def _signs_of_copy(paragraph: Paragraph) -> tuple[bool, ...]:
    """A key, a picture of the page and a title may all have the list's words again."""
    is_title = len(paragraph.lines) == 1 and paragraph.token_at(0).role == "heading"
    return paragraph.topic == "key", paragraph.sheet.is_picture, is_title


def own_look(paragraph: Paragraph, grid_case: str | None) -> Look:
    """How a paragraph itself is set. A single entry should be in small letters, or in the grid's case."""
    lines = enumerate(paragraph.lines[:_SAMPLE])
    entries = [(paragraph, at, entry) for at, line in lines for entry in splitters.listed(line[:200])[:3]]
    if len(entries) < 2 and grid_case is not None:
        return Look("lower" if paragraph.lines[0].islower() else grid_case, role="")
    look = _look_of(entries)
    return look._replace(role="item" if look.role == "item" else "", height=0)


def key_of(entry: str) -> str:
    """What two spellings of one entry have in common."""
    return entry.lower() if entry.isalpha() else "".join(filter(str.isalnum, entry.lower())) or entry


def _look_of(entries: Sequence[tuple[Paragraph, int, str]]) -> Look:
    tokens = [paragraph.sheet.token_at(paragraph.indices[at]) for paragraph, at, _ in entries]
    return Look(
        _most(vocabulary.case_of(entry) for _, _, entry in entries),
        _most(splitters.marker_length(paragraph.lines[at]) > 0 for paragraph, at, _ in entries),
        _most(token.role for token in tokens),
        middle_value((height_of(token.box) for token in tokens), 0),
    )


def _most(values: Iterable[Value]) -> Value | None:
    counts = Counter(values)
    return next((value for value, count in counts.items() if 3 * count > 2 * counts.total()), None)
