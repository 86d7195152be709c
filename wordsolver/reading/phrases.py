"""Let the grid decide what the lines of a list are: phrases, several words, words with clues, or a title."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise, takewhile
from typing import TypeAlias

from wordsolver.errors import quoted
from wordsolver.feedback import note
from wordsolver.limits import MAX_LETTERS
from wordsolver.reading.trimmings import after_clue, before_clue, undecorated
from wordsolver.reading.wordlists import is_words_heading

Path: TypeAlias = Sequence[tuple[int, int]]

# Gives the cells of each of some words that is in the grid.
Locate: TypeAlias = Callable[[Iterable[str]], Mapping[str, Path]]

_MOST_WORDS_IN_PHRASE = 5
_MOST_PUZZLE_ENTRIES = 1000
_TRIMS = (undecorated, before_clue, after_clue)


def is_dictionary(entries: Sequence[str]) -> bool:
    """A long list with one entry on most lines. It is never reinterpreted."""
    return len(entries) > _MOST_PUZZLE_ENTRIES and 2 * sum(" " in entry for entry in entries) < len(entries)


def let_grid_decide(lines: Sequence[str], name: str, locate: Locate) -> list[str]:
    """The words that `lines` mean: trimmed, split where they are several, and without title or footer."""
    lines = _without_shared_marks(lines)
    entries = [line for line in lines if line]
    titles = _possible_titles(lines, entries)
    if is_dictionary(entries) or not (
        titles or _possible_footer(entries) or not all(map(str.isalpha, entries))
    ):
        return entries
    found = dict(locate(entries))
    if unfound := [entry for entry in entries if entry not in found and not entry.isalpha()]:
        trimmed = [trim(entry) for entry in unfound for trim in _TRIMS]
        found |= locate([*trimmed, *(piece for entry in unfound for piece in _windows(_parts(entry)))])
        entries = _trimmed(entries, found, name)
    lists = _split(entries, found)

    def is_lost(entry: str) -> bool:
        return entry not in found and entry not in lists

    top = len(titles) if all(map(is_lost, entries[: len(titles)])) else 0
    footer = list(takewhile(is_lost, reversed(_possible_footer(entries[top:]))))
    words = [
        word for entry in entries[top : len(entries) - len(footer)] for word in lists.get(entry, [entry])
    ]
    if 2 * sum(word in found for word in words) <= len(words):
        return [word for entry in entries for word in lists.get(entry, [entry])]
    if top:
        note(f"{name}: skipped the title {quoted(titles[0])}, which is not in the grid")
    if footer:
        note(f"{name}: skipped the end of the list from {quoted(footer[-1])}, which is not in the grid")
    return words


def _without_shared_marks(lines: Sequence[str]) -> Sequence[str]:
    """A dash before every entry, or a stop after each. Matching skips them, so the grid cannot tell."""
    entries = [line for line in lines if line]
    if len(entries) < 3 or is_dictionary(entries):
        return lines
    if all(entry.startswith("-") for entry in entries):
        return [line.removeprefix("-") for line in lines]
    if all(entry.find(".") == len(entry) - 1 for entry in entries):
        return [line.removesuffix(".") for line in lines]
    return lines


def _trimmed(entries: list[str], found: Mapping[str, Path], name: str) -> list[str]:
    """Take off what most entries carry, from those with a typing error too, or else plain decoration."""

    def cures(trim: Callable[[str], str]) -> dict[str, str]:
        cut = {entry: trim(entry) for entry in entries if entry not in found}
        return {entry: word for entry, word in cut.items() if _is_telling(word) and word in found}

    best = max(_TRIMS, key=lambda trim: len(cures(trim)))
    if 2 * len(cures(best)) > len(set(entries)):
        return [entry if entry in found else best(entry) for entry in entries]
    cured = cures(undecorated)
    for entry, word in list(cured.items())[:1]:
        others = f", and {len(cured) - 1} more like it" * (len(cured) > 1)
        note(f"{name}: read {quoted(entry)} as {quoted(word)}{others}")
    return [cured.get(entry, entry) for entry in entries]


def _split(entries: Sequence[str], found: Mapping[str, Path]) -> dict[str, list[str]]:
    """The words of each entry that is several."""
    unfound = [entry for entry in entries if entry not in found and _parts(entry) != [entry]]
    splits = {entry: _segments(_parts(entry), found) for entry in unfound}
    plain = sum(_is_list(entry, split, found, lenient=False) for entry, split in splits.items())
    in_lines = 2 * len(unfound) > len(entries) or 2 * plain >= len(entries)
    lists = {
        entry: split for entry, split in splits.items() if _is_list(entry, split, found, lenient=in_lines)
    }
    # Under lines of several words each, the last holds the words that were left over.
    last, above = entries[-1], entries[1:-1] or entries[:-1]  # The first may be a title.
    if last in splits and above and all(len(lists.get(entry, ())) > 2 for entry in above):
        lists[last] = splits[last]
    return lists


def _possible_footer(entries: Sequence[str]) -> list[str]:
    """The last entries, if they are a page number, a copyright or prose after a list in capitals."""
    in_capitals = len(entries) > 3 and all(map(str.isupper, entries[:3]))

    def is_unlike(entry: str) -> bool:
        is_page_number = len(entry) < 3 and entry.isdecimal() and not entries[0].isdecimal()
        return is_page_number or "©" in entry or (in_capitals and entry != entry.upper())

    footer = list(takewhile(is_unlike, reversed(entries[3:])))[::-1]
    # A few words in lower case are more likely an afterthought.
    return [] if all(map(str.isalpha, footer)) else footer


def _possible_titles(lines: Sequence[str], entries: list[str]) -> list[str]:
    """The first lines of a list, if they are set apart from the rest or written unlike it."""
    if len(entries) < 2 or (len(entries) == 2 and len(_parts(entries[1])) < 3):
        return []
    top, *others = (list(group) for filled, group in groupby(lines, key=bool) if filled)
    ends_in_sentence = len(top) <= 3 and top[-1].endswith((".", "!", "?")) and " " in top[-1]
    if others and len(others[0]) > 1 and (len(top) == 1 or ends_in_sentence):
        return top
    title, rest = entries[0], "".join(entries[1:50])
    differs = (rest.isupper() and title != title.upper()) or (
        rest.islower() and title != title.lower() and " " in title
    )
    return [title] if differs or is_words_heading(title) or title == str(len(entries) - 1) else []


def _parts(entry: str) -> list[str]:
    if "," in entry or ";" in entry:
        return [part.strip() for part in entry.replace(";", ",").split(",") if part.strip()] or [entry]
    for mark in "/•・":
        if entry.count(mark) > 1:
            return [part.strip() for part in entry.split(mark) if part.strip()] or [entry]
    return entry.split()


def _windows(parts: Sequence[str]) -> Iterable[str]:
    for start in range(len(parts)):
        for stop in range(start + 1, min(start + _MOST_WORDS_IN_PHRASE, len(parts)) + 1):
            yield " ".join(parts[start:stop])


def _segments(parts: Sequence[str], found: Mapping[str, Path]) -> list[str]:
    """Neighbouring words stay together where the grid has them together, as `RED FOX` in a line of words."""
    segments = []
    start = 0
    while start < len(parts):
        sizes = range(min(_MOST_WORDS_IN_PHRASE, len(parts) - start), 1, -1)
        size = next((size for size in sizes if " ".join(parts[start : start + size]) in found), 1)
        segments.append(" ".join(parts[start : start + size]))
        start += size
    return [segment for segment in segments if not _only_joins(segment, found)] or segments


def _only_joins(segment: str, found: Mapping[str, Path]) -> bool:
    """A bullet, a number or an `and` between the words of a line."""
    return segment not in found and (
        segment == "and" or (len(segment) < 4 and not any(map(str.isalpha, segment)))
    )


def _is_telling(word: str) -> bool:
    """A grid of any size holds most words of one or two Latin letters by chance."""
    return len(word) > 2 or not word.isascii()


def _is_list(entry: str, segments: Sequence[str], found: Mapping[str, Path], *, lenient: bool) -> bool:
    """Whether an entry that is not in the grid is several words, and not one phrase with a typing error."""
    if len(entry) > MAX_LETTERS or len(segments) > 2 * _MOST_WORDS_IN_PHRASE:
        return True
    telling = list(filter(_is_telling, segments))
    paths = [found[segment] for segment in telling if segment in found]
    if "," in entry or ";" in entry:
        return bool(paths)
    if len(paths) < 2 or _lie_in_line(paths, len(entry)):
        return False
    if len(paths) == len(telling) and all(segment in found for segment in segments):
        return True
    return (lenient or len(paths) > 2) and 2 * len(paths) >= len(segments)


def _lie_in_line(paths: Sequence[Path], span: int) -> bool:
    """Whether the words follow each other along one line, as those of a mistyped phrase do."""
    if any(len(path) < 2 for path in paths):
        return False
    down, right = paths[0][1][0] - paths[0][0][0], paths[0][1][1] - paths[0][0][1]
    room = span - sum(map(len, paths))
    for before, after in pairwise(paths):
        row, col = before[-1]
        onward = (
            [(row + down * at, col + right * at), (row + down * (at + 1), col + right * (at + 1))]
            for at in range(1, room + 1)
        )
        if list(after[:2]) not in onward:
            return False
    return True
