"""Keeps whole the entries that have punctuation, such as `rock & roll` and `Ready, steady, go`.

The same marks also separate entries. So where the grid spells such a phrase, it is written as one word,
`rockroll`, before the lines are split, and is put back afterwards.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from wordsolver.model.punctuation import PUNCTUATION, without_punctuation
from wordsolver.reading.layout import splitters
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.paragraphs import SAMPLE_LINES, Paragraph
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.layout.vocabulary import case_of

Phrases: TypeAlias = dict[tuple[Sheet, int], dict[str, str]]
"""For a line's place: each of its phrases as one word, and as it is listed."""

_MARKS = frozenset(PUNCTUATION)
_LONGEST_LINE, _LONGEST_PHRASE, _LONGEST_INITIALS = 2000, 120, 5  # characters

# The pieces of a line that may each be a phrase, from the largest to the smallest.
_NO_GAP = r"(?!\s\s|\s\d{1,6}[.)]\s)"
_SEPARATORS = ";|\t・·•●○■□☐❑▪✓"
_PIECES = (
    rf"(?:{_NO_GAP}[^{_SEPARATORS}])++",  # a column
    rf'\s*+"[^"]++"|(?:{_NO_GAP}[^{_SEPARATORS},，、])++',  # between commas
    rf"(?:{_NO_GAP}[^{_SEPARATORS},，、:])++",  # after a label, or before a clue
    r"(?<![^\s,;|])[^\s,;|&/]++(?:(?: & |[&/])[^\s,;|&/]++)++",  # `AC/DC` or `rock & roll` among other words
)
_WORDS = r"[^\W\d_]++(?:[ '’-][^\W\d_]++){0,3}"
_SHORT_PHRASE = rf"{_WORDS}(?:(?: & |[&/]){_WORDS}|\?)"
_BETWEEN_ENTRIES = (",", "/", "，", "、")
_BEFORE_REMARKS = (":", "(", "[")
_SENTENCE_ENDS = "?!？！؟"


def joined(paragraphs: Sequence[Paragraph], evidence: Evidence | None) -> tuple[list[Paragraph], Phrases]:
    """The paragraphs with each phrase written as one word, and those phrases."""
    candidates = {each: _candidates(each) for each in paragraphs}
    if evidence:
        evidence.ask(without_punctuation(piece) for pieces in candidates.values() for piece in pieces)

    def is_likely(piece: str, paragraph: Paragraph) -> bool:
        if evidence is None:
            return True
        if (
            len(paragraph.lines) == 1 < len(paragraphs)
            and paragraph.lines[0] == piece
            and not paragraph.topic
        ):
            return evidence.surprise(without_punctuation(piece)) > 0  # a stray `Q&A` is spelled by chance
        return without_punctuation(piece) in evidence or bool(re.fullmatch(_SHORT_PHRASE, piece))

    phrases: Phrases = {}
    return [
        _joined(each, evidence, phrases)
        if any(is_likely(piece, each) for piece in candidates[each])
        else each
        for each in paragraphs
    ], phrases


def _candidates(paragraph: Paragraph) -> set[str]:
    lines = filter(_has_marks, paragraph.lines[:SAMPLE_LINES])
    pieces = {piece for line in lines for pattern in _PIECES for piece in _pieces(pattern, line)}
    return set(filter(_is_punctuated, pieces))


def _joined(paragraph: Paragraph, evidence: Evidence | None, phrases: Phrases) -> Paragraph:
    """One paragraph with its phrases joined, which are added to `phrases`."""
    lines = list(paragraph.lines)
    for pattern in _PIECES if evidence else _PIECES[:1]:
        places = [
            (at, each) for at, line in enumerate(lines[:SAMPLE_LINES]) for each in _pieces(pattern, line)
        ]
        pieces = [piece for _, piece in places]
        whole = phrases_among(pieces, evidence)
        if evidence and pattern is _PIECES[0]:
            whole |= _absent_phrases(pieces, whole, evidence)
        for at, phrase in ((at, _unquoted(piece)) for at, piece in places if piece in whole):
            word = _one_word(phrase, paragraph)
            lines[at] = lines[at].replace(phrase, word, 1)
            phrases.setdefault((paragraph.sheet, paragraph.indices[at]), {})[word] = phrase
    return paragraph if lines == paragraph.lines else paragraph.with_lines(lines)


def _one_word(phrase: str, paragraph: Paragraph) -> str:
    word = without_punctuation(phrase).replace(" ", "").replace(".", "")
    if len(word) > _LONGEST_INITIALS or not word.isupper():
        return word
    # `R&B` has capitals in any list, so they are no sign that it is other text.
    cases = Counter(
        case_of(each)
        for line in paragraph.lines[:100]
        for each in splitters.words_in(line[:200])
        if len(each) > 2
    )
    return {"lower": word.lower(), "mixed": word.title()}.get(
        max(cases, key=cases.__getitem__, default=""), word
    )


def restored(entry: str, phrases: Mapping[str, str]) -> str:
    """An entry of a line whose phrases were joined, as it is listed."""
    return " ".join([phrases.get(word, word) for word in entry.split(" ")])


def phrases_among(pieces: Sequence[str], evidence: Evidence | None) -> set[str]:
    """Of the pieces of one list, those that are each a single phrase with punctuation."""
    candidates = set(filter(_is_punctuated, pieces))
    if 2 * sum(piece.endswith("!") for piece in pieces) > max(len(pieces), 2):  # which is the list's style
        candidates = {piece for piece in candidates if _is_punctuated(piece.rstrip("!") or piece)}
    if evidence is None:  # then a comma must be rare in the list, and read as part of a sentence
        having = [piece for piece in pieces if "," in piece]
        is_rare = 2 * len(having) < len(pieces)
        return {piece for piece in having if is_rare and piece in candidates and not _may_be_list(piece, ",")}
    evidence.ask(map(without_punctuation, candidates))
    spelled = {piece for piece in candidates if without_punctuation(piece) in evidence}
    evidence.ask(map(_unquoted, spelled))
    spelled = {piece for piece in spelled if _unquoted(piece) not in evidence}
    # Two entries may lie end to end by chance, so the other pieces must show that a mark separates nothing.
    for mark in (*_BETWEEN_ENTRIES, *_BEFORE_REMARKS) if spelled else ():
        having = [piece for piece in pieces if mark in piece and piece == _unquoted(piece)]
        whole = sum(piece in spelled for piece in having)
        lacking = len(pieces) - len(having)
        if 2 * (len(having) - whole) >= lacking + whole:
            spelled.difference_update(having)
        elif mark in _BETWEEN_ENTRIES and not lacking and whole < 3:
            spelled.difference_update(piece for piece in having if _may_be_list(piece, mark))
    return spelled


def _absent_phrases(pieces: Sequence[str], spelled: set[str], evidence: Evidence) -> set[str]:
    """Short phrases that the grid lacks, among entries that it mostly has. They are to be called missing.

    The first piece may be a title, and the last a footer.
    """
    short = [piece for piece in pieces[1:-1] if piece not in spelled and re.fullmatch(_SHORT_PHRASE, piece)]
    if not short:
        return set()
    evidence.ask([*pieces, *(word for piece in short for word in splitters.words_in(piece))])
    if 2 * sum(piece in spelled or evidence.surprise(piece) > 0 for piece in pieces) < len(pieces):
        return set()
    return {
        piece
        for piece in short
        if piece not in evidence
        and not any(evidence.surprise(word) > 0.5 for word in splitters.words_in(piece))
    }


def _may_be_list(piece: str, mark: str) -> bool:
    """With no other line to go by, `cat, dog` is a list, and `Hello, world` and `AC/DC` are not."""
    if mark == "/":
        return piece.count(mark) > 1 or " / " in piece
    goes_on_in_small_letters = all(part[:1] == " " and part[1:2].islower() for part in piece.split(mark)[1:])
    return not (piece[-1] in _SENTENCE_ENDS or (piece[0].isupper() and goes_on_in_small_letters))


def _has_marks(line: str) -> bool:
    return not line.isalpha() and len(line) <= _LONGEST_LINE and not _MARKS.isdisjoint(line)


def _pieces(pattern: str, line: str) -> Iterator[str]:
    if line.isalpha() or len(line) > _LONGEST_LINE:
        yield line[:_LONGEST_LINE]
        return
    for piece in map(str.strip, re.findall(pattern, line[splitters.marker_length(line) :])):
        if piece := piece[splitters.marker_length(piece) :].strip(" *_`"):
            yield piece.removesuffix(".") or piece if piece.count(".") == 1 else piece


def _unquoted(piece: str) -> str:
    is_quoted = piece[0] in '"“„«' and piece[-1] in '"”“»' and piece[0] not in piece[1:-1]
    return piece[1:-1] if is_quoted and len(piece) > 2 else piece


def _is_punctuated(piece: str) -> bool:
    """Whether it has a mark between its words, or ends as a question does. `(otter)` and `otter,` do not."""
    piece = _unquoted(piece)
    if len(piece) > _LONGEST_PHRASE or _MARKS.isdisjoint(piece) or piece[-1] in ",:/&":
        return False
    if not any(map(str.isalpha, piece)) or re.search(r",[^\W\d]", piece):  # a number, or `cat,dog`
        return False
    letters = [at for at, character in enumerate(piece) if character.isalnum()]
    return piece[-1] in _SENTENCE_ENDS + "®™" or not _MARKS.isdisjoint(piece[letters[0] : letters[-1]])
