"""Tells a word list from the titles, instructions and menus around it.

The entries that are in the grid show where the list is and how it is set. Others that stand in line with them
belong to it too, though the puzzle has them wrong or lacks them.
"""

import re
from collections.abc import Sequence
from statistics import median

from wordsolver.reading.vision.agreement import plain
from wordsolver.reading.vision.entries import Entry
from wordsolver.reading.vision.phrases import Phrase
from wordsolver.reading.vision.tesseract import Word

_LEGIBLE = 60  # Tesseract's confidence
_HEADING = re.compile(
    r"\b(words?|find|vocabulary|pala[bv]ras|mots|wörter|woorden|parole|слова|λέξεις)\b", re.I
)


def list_among(entries: Sequence[Entry]) -> list[Entry]:
    """The entries of the word list, in reading order."""
    found = [entry for entry in entries if entry.is_found]
    sure = [entry for entry in found if len(plain(entry.text)) > 3]
    if len(sure) < 2:
        legible = [entry for entry in entries if _could_be_listed(entry)]
        block = _largest_block(legible)  # a list that the grid does not bear out must be longer than a menu
        return _in_order(block if len(block) > 5 else [entry for entry in legible if entry.is_found])
    # A short or a mended word may be in the grid by chance, and a title may be in it on purpose.
    height = median(entry.phrase.height for entry in sure)
    found = [entry for entry in found if _are_alike(entry.phrase.height, height)]
    sure = [entry for entry in found if len(plain(entry.text)) > (5 if entry.misread else 3)]
    listed = [entry for entry in sure if len(plain(entry.text)) > 4 or _has_neighbour(entry, sure)]
    others = [
        entry
        for entry in entries
        if (entry.is_found or _could_be_listed(entry)) and not any(entry is each for each in listed)
    ]
    while joining := [entry for entry in others if _joins(entry, listed)]:
        listed += joining
        others = [entry for entry in others if not any(entry is each for each in joining)]
    return _in_order(listed)


def list_alone(entries: Sequence[Entry]) -> list[Entry]:
    """The same, on a picture that has no grid. Words that run on in lines are a list too."""
    legible = [entry for entry in entries if entry.confidence >= _LEGIBLE and len(entry.text) > 1]
    block = _largest_block(legible)
    return _in_order(block if len(block) > len(legible) / 2 else legible)


def illegible_among(entries: Sequence[Entry], listed: Sequence[Entry]) -> list[Entry]:
    """What stands between the entries of a column, but could not be read."""
    phrases = {id(entry.phrase) for entry in listed}
    return [
        each
        for each in entries
        if id(each.phrase) not in phrases and not each.is_found and _is_within(each, listed)
    ]


def is_title(phrase: Phrase, words: Sequence[Word], listed: Sequence[Entry]) -> bool:
    """Whether it is legible, and plainly larger than the list."""
    least = 1.4 * median(entry.phrase.height for entry in listed) if listed else 0
    is_legible = all(word.confidence > 85 for word in words) and sum(len(word.text) for word in words) > 3
    return is_legible and phrase.height > least


def _could_be_listed(entry: Entry) -> bool:
    letters = sum(map(str.isalpha, entry.text))
    return entry.confidence >= _LEGIBLE and 2 < letters <= 30 and len(entry.text.split()) <= 4


def _are_alike(height: float, other: float) -> bool:
    return max(height, other) < 1.5 * min(height, other)


def _are_level(entry: Entry, other: Entry) -> bool:
    one, two = entry.phrase, other.phrase
    return _are_alike(one.height, two.height) and abs(one.box.bottom - two.box.bottom) < 0.6 * one.height


def _are_stacked(entry: Entry, other: Entry, heights: float) -> bool:
    """Whether they are in one column, flush or centred, and no more than so many `heights` apart."""
    one, two = entry.phrase, other.phrase
    left, right = one.box.left - two.box.left, one.box.right - two.box.right
    in_line = min(abs(left), abs(right), abs(left + right) / 2) < 0.7 * one.height
    apart = abs(one.box.bottom - two.box.bottom) / max(one.height, two.height)
    return in_line and _are_alike(one.height, two.height) and 0.6 < apart < heights


def _has_neighbour(entry: Entry, others: Sequence[Entry]) -> bool:
    return any(
        _are_stacked(entry, each, 12) or _are_level(entry, each) for each in others if each is not entry
    )


def _is_within(entry: Entry, listed: Sequence[Entry]) -> bool:
    """Whether entries of its column stand both above and below it."""
    tops = [each.phrase.box.top for each in listed if _are_stacked(entry, each, 7)]
    return bool(tops) and min(tops) < entry.phrase.box.top < max(tops)


def _joins(entry: Entry, listed: Sequence[Entry]) -> bool:
    """A heading stands in line too, but above the list, and with no entry beside it."""
    if any(entry.phrase is other.phrase for other in listed):
        return True
    if entry.is_found:
        return _has_neighbour(entry, listed)
    if entry.text.isupper() != (2 * sum(other.text.isupper() for other in listed) > len(listed)):
        return False
    column = [other for other in listed if _are_stacked(entry, other, 3.5)]
    if _is_within(entry, listed) or (column and any(_are_level(entry, other) for other in listed)):
        return True
    is_first = all(entry.phrase.box.top < other.phrase.box.top for other in column)
    if is_first and (" " in entry.text or _is_heading(entry)):
        return False
    return any(_continues(entry, other, third) for other in column for third in listed)


def _continues(entry: Entry, second: Entry, third: Entry) -> bool:
    """Whether the three are evenly spaced in a column."""
    one, two, three = (each.phrase.box.bottom for each in (entry, second, third))
    return abs(one - 2 * two + three) < 0.35 * second.phrase.height and _are_stacked(second, third, 3.5)


def _is_heading(entry: Entry) -> bool:
    return entry.has_colon or bool(_HEADING.search(entry.text))


def _largest_block(entries: Sequence[Entry]) -> list[Entry]:
    """With no grid to go by: the columns of three or more entries, and what is level with them."""
    stacked = [each for each in entries if sum(_are_stacked(each, other, 6) for other in entries) >= 2]
    if not stacked:
        return []
    height = median(entry.phrase.height for entry in stacked)
    return [
        entry
        for entry in entries
        if _are_alike(entry.phrase.height, height)
        and not _is_heading(entry)
        and any(_are_level(entry, other) or _are_stacked(entry, other, 3.5) for other in stacked)
    ]


def _in_order(entries: Sequence[Entry]) -> list[Entry]:
    """Column by column, and each entry once."""
    columns: list[list[Entry]] = []
    for entry in sorted(entries, key=lambda each: each.phrase.box.left):
        if not columns or entry.phrase.box.left > median(each.phrase.box.right for each in columns[-1]):
            columns.append([])
        columns[-1].append(entry)
    unique: dict[str, Entry] = {}
    for column in columns:
        for entry in sorted(column, key=lambda each: each.phrase.box.top):
            unique.setdefault(plain(entry.text), entry)
    return list(unique.values())
