"""Let the grid decide whether a line with single spaces is one phrase or several words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from wordsolver.feedback import note
from wordsolver.limits import MAX_LETTERS
from wordsolver.reading.complaints import quoted
from wordsolver.reading.wordlists import is_words_heading

Path: TypeAlias = Sequence[tuple[int, int]]

# Gives the cells of each of some words that is in the grid.
Locate: TypeAlias = Callable[[Iterable[str]], Mapping[str, Path]]

_MOST_WORDS_IN_PHRASE = 5
_MOST_PUZZLE_ENTRIES = 1000
_CLUE = r"(?::\s| [-–—=] | ?\(\d)"


def is_dictionary(entries: Sequence[str]) -> bool:
    """A long list with one entry on most lines. It is never reinterpreted."""
    return len(entries) > _MOST_PUZZLE_ENTRIES and 2 * sum(" " in entry for entry in entries) < len(entries)


def let_grid_decide(lines: Sequence[str], name: str, locate: Locate) -> list[str]:
    """`lines` with a title blanked and those of several words split. Blank lines stay, to keep the count."""
    entries = [line for line in lines if line]
    doubtful = [entry for entry in entries if " " in entry or "," in entry or ";" in entry]
    titles = _possible_titles(lines, entries)
    if is_dictionary(entries) or not (doubtful or titles):
        return list(lines)
    whole = locate(entries)
    unfound = [entry for entry in doubtful if entry not in whole]
    pieces = (piece for entry in unfound for piece in (*_windows(_parts(entry)), _before_clue(entry)))
    found = {**locate(pieces), **whole} if unfound else whole

    clued = [entry for entry in unfound if _before_clue(entry) != entry]
    if 2 * len(clued) > len(entries) and 2 * sum(_before_clue(entry) in found for entry in clued) > len(
        clued
    ):
        return list(map(_before_clue, lines))

    splits = {entry: _segments(_parts(entry), found) for entry in unfound}
    plain = sum(_is_list(entry, split, found, lenient=False) for entry, split in splits.items())
    in_lines = 2 * len(unfound) > len(entries) or 2 * plain >= len(entries)
    splits = {
        entry: split for entry, split in splits.items() if _is_list(entry, split, found, lenient=in_lines)
    }

    listed = [word for entry in entries[len(titles) :] for word in splits.get(entry, [entry])]
    is_titled = not any(title in found or title in splits for title in titles)
    if titles and is_titled and 2 * sum(word in found for word in listed) > len(listed):
        note(f"{name}: skipped the title {quoted(titles[0])}, which is not in the grid")
        splits |= {title: [""] for title in titles}
    return [word for line in lines for word in splits.get(line, [line])]


def _possible_titles(lines: Sequence[str], entries: list[str]) -> list[str]:
    """The first lines of a list, if they are set apart from the rest or written unlike it."""
    if len(entries) < 3:
        return []
    top, *others = (list(group) for filled, group in groupby(lines, key=bool) if filled)
    ends_in_sentence = len(top) <= 3 and top[-1].endswith((".", "!", "?")) and " " in top[-1]
    if others and len(others[0]) > 1 and (len(top) == 1 or ends_in_sentence):
        return top
    title, rest = entries[0], "".join(entries[1:50])
    differs = (rest.isupper() and title != title.upper()) or (
        rest.islower() and title != title.lower() and " " in title
    )
    return [title] if differs or is_words_heading(title) else []


def _parts(entry: str) -> list[str]:
    if "," in entry or ";" in entry:
        return [part.strip() for part in entry.replace(";", ",").split(",") if part.strip()] or [entry]
    return entry.split()


def _windows(parts: Sequence[str]) -> Iterable[str]:
    for start in range(len(parts)):
        for stop in range(start + 1, min(start + _MOST_WORDS_IN_PHRASE, len(parts)) + 1):
            yield " ".join(parts[start:stop])


def _before_clue(entry: str) -> str:
    return re.split(_CLUE, entry, maxsplit=1)[0].strip() or entry


def _segments(parts: Sequence[str], found: Mapping[str, Path]) -> list[str]:
    """Neighbouring words stay together where the grid has them together, as `RED FOX` in a line of words."""
    segments = []
    start = 0
    while start < len(parts):
        sizes = range(min(_MOST_WORDS_IN_PHRASE, len(parts) - start), 1, -1)
        size = next((size for size in sizes if " ".join(parts[start : start + size]) in found), 1)
        segments.append(" ".join(parts[start : start + size]))
        start += size
    return segments


def _is_list(entry: str, segments: Sequence[str], found: Mapping[str, Path], *, lenient: bool) -> bool:
    """Whether an entry that is not in the grid is several words, and not one phrase with a typing error."""
    if len(entry) > MAX_LETTERS or len(segments) > 2 * _MOST_WORDS_IN_PHRASE:
        return True
    # A grid of any size holds most words of one or two letters by chance.
    telling = [segment for segment in segments if len(segment) > 2 or not segment.isascii()]
    paths = [found[segment] for segment in telling if segment in found]
    if "," in entry or ";" in entry:
        return bool(paths)
    if len(paths) < 2 or _lie_in_line(paths, len(entry)):
        return False
    if len(paths) == len(telling) and all(segment in found for segment in segments):
        return True
    return (lenient or len(paths) > 3) and 2 * len(paths) >= len(segments)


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
