"""Finds the layout of lines with only spaces between their fields, which may just be phrases."""

import re
from collections import Counter
from collections.abc import Sequence

from wordsolver.reading.dictionaries.counts import count_among
from wordsolver.reading.dictionaries.fields import Layout, column_names, tokens_of
from wordsolver.reading.dictionaries.roles import (
    LONG,
    NUMBER,
    TAG,
    Column,
    are_numbers,
    are_tags,
    are_twins,
    fullest,
    has_article,
    labels_words,
    look_like_tags,
    most,
    most_varied,
    mostly,
    named_column,
    spaces,
)

_LINE_NUMBER = re.compile("[0-9]+[.)]")


def with_numbers_or_tags(heading: str, lines: Sequence[str], marks: str) -> Layout | None:
    """With only spaces to go by, the lines are phrases unless their ends are plainly something else."""
    rows = _phrases(lines, marks)
    if len(rows) < 3:
        return None
    width = sorted(map(len, rows))[len(rows) // 10]
    titles = tokens_of(heading, marks)
    names = column_names(titles, width)
    named = named_column(names) if len(titles) == width else None
    rows = [row for row in rows if len(row) >= width]
    if len(rows) > 3 and _number_places(rows[0]) != _number_places(rows[1]):
        del rows[0]  # It may be a heading.
    # A phrase takes more than one field, so those after the word are counted from the end.
    columns = {at: [row[at] for row in rows] for at in range(-width, width)}
    numbers = {at: column for at, column in columns.items() if are_numbers(column)}
    varied = most_varied(list(columns.values()))
    known = {at for at, column in columns.items() if are_tags(column) and not most(has_article, column)}
    is_numbered = bool(numbers) and most(_LINE_NUMBER.fullmatch, columns[0])
    if is_numbered and 1 in numbers and len(rows) < LONG:
        return None  # In `1. 12 drummers`, the second number is part of the entry.
    known |= {0} if is_numbered else set()
    # `word count`, above lines such as `red fox 900`, says that all but the numbers is the word.
    is_whole = named_column(titles) is not None and len(titles) == 1 + sum(map(_is_number, rows[-1])) > 1
    # A phrase has spaces in it, and no number in its middle on every line.
    apart = {end for end, beside in ((0, 1), (-1, -2)) if beside in numbers}
    apart |= set(columns) if most(lambda line: len(line.split()) == 1, lines) else set()
    unknown = {at for at in columns if _is_tag(columns[at], varied, bool(numbers), at in apart)}
    tags = set() if is_whole else (known | unknown) - set(numbers)
    extras = {*numbers, *tags}
    before = next((at for at in range(width) if at not in extras), width)
    after = next((at for at in range(width) if -1 - at not in extras), width)
    if not extras or before + after >= width:
        return None
    inner = {at: columns[at] for at in range(before, width - after) if at not in extras}
    is_guess = any(at not in numbers and at not in known for at in [*range(before), *range(-after, 0)])
    if mostly([row for row in rows if len(row) == width], rows):
        # The fields between the ends are one phrase, unless they are a word and its lemma or lie apart.
        word, number_columns = fullest(inner), sum(at >= 0 for at in numbers)
        is_apart = word + 1 in extras and (number_columns == 1 or (number_columns and len(rows) >= LONG))
        if named is not None and named not in numbers and numbers:
            before, after, is_guess = named, width - 1 - named, False
        elif len(inner) > 1 and (is_apart or all(are_twins(each, inner[word]) for each in inner.values())):
            before, after, is_guess = word, width - 1 - word, True
    words = [" ".join(row[before : len(row) - after]) for row in rows]
    numbers = {at: numbers[at] for at in [*range(before), *range(-after, 0)] if at in numbers}
    is_tagged = bool(numbers) and any(at in tags for at in [*range(is_numbered, before), *range(-after, 0)])
    if not before + after or _are_names(words, list(numbers.values()), is_tagged):
        return None
    count = count_among(numbers, {at: names[at] for at in numbers}, words)
    if most(lambda word: " " in word, words):
        if marks:
            return None
        # One part of each phrase may be a tag.
        is_guess |= count is not None and count.scale != "place" and not is_whole
    return Layout(
        " ", slice(before, -after or None), count, marks=marks, is_guess=is_guess, has_tags=is_tagged
    )


def with_definitions(lines: Sequence[str], at: int) -> Layout | None:
    """Whether each line is a word at its start (0) or its end (-1), and that word's definition."""
    rows = _phrases(lines)
    words = [row[at] for row in rows]
    rests = [" ".join(row[:-1] if at else row[1:]) for row in rows]
    if not rows or not most(lambda word: word.replace("'", "").replace("-", "").isalpha(), words):
        return None
    in_capitals = most(str.isupper, words) and most(lambda rest: rest != rest.upper(), rests)
    if in_capitals and len(rows) < LONG:
        # `DNA test` is a phrase, and the word of `RED FOX it hunts` is not RED.
        neighbours = [row[-2 if at else 1] for row in rows]
        in_capitals = spaces(rests) >= len(rows) and not any(re.fullmatch("[A-Z]{2,}", n) for n in neighbours)
    # Proverbs, too, open alike and end differently, but they are not in the order of their last words.
    is_plain = _reads_as_dictionary(words, rests) and (not at or words == sorted(words, key=str.lower))
    if not (in_capitals or is_plain):
        return None
    word, definition = (slice(-1, None), slice(0, -1)) if at else (slice(0, 1), slice(1, None))
    return Layout(" ", word, definition=definition, is_guess=True)


def with_some_definitions(lines: Sequence[str]) -> Layout | None:
    """Single words, some of which have a space and a definition after them."""
    defined = [line for line in lines if " " in line]
    bare = [line for line in lines if " " not in line]
    if not most(str.isalpha, bare) or not (most(str.isupper, bare) or len(defined) >= LONG):
        return None
    return with_definitions(defined, 0)


def _phrases(lines: Sequence[str], marks: str = "") -> list[list[str]]:
    """The tokens of the lines, if nearly all have several."""
    rows = [row for line in lines if len(row := tokens_of(line, marks)) > 1]
    return rows if len(rows) > 1 and mostly(rows, lines if len(lines) >= LONG else lines[1:]) else []


def _is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def _number_places(row: list[str]) -> list[bool]:
    return [_is_number(text) for text in (*row[:2], *row[-2:])]


def _is_tag(column: Column, words: Column, has_numbers: bool, is_apart: bool) -> bool:
    """Whether these are tags of some unknown set, and not one end of phrases such as `red fox`."""
    if has_numbers:
        return labels_words(column, words) if is_apart else look_like_tags(column, words)
    is_few = len(column) >= LONG and len(set(column)) * 4 < len(column)
    return is_few and most(str.isupper, column) and most(str.islower, words)


def _are_names(words: Sequence[str], numbers: Sequence[Column], is_tagged: bool) -> bool:
    """Whether the numbers or tags are really a part of each entry."""
    # A word may have a line for each of its tags, or, with several numbers, for each year.
    fewest = 2 if len(numbers) > 1 or is_tagged else (0.5 if len(words) >= LONG else 0.75) * len(words)
    if len(set(words)) < fewest:
        return True  # `1 John`, `2 John` and `Apollo 11`, `Apollo 13`
    plain = [word for word in words if word[0].isalnum() and not word.rstrip(".)").isdecimal()]
    if not mostly(plain, words) and len(plain) < max(0.7 * len(words), LONG):
        return True  # bullets, or a numbered list of numbers
    # `7 Up`, `3 Musketeers`, `100 Grand`
    is_titled = len(words) < LONG and most(str.istitle, words) and not is_tagged
    return is_titled and not all(map(_are_in_order, numbers))


def _are_in_order(numbers: Column) -> bool:
    values = [int(text) for text in numbers if text.isdecimal() and len(text) < 20]
    return sorted(values) in (values, values[::-1])


def _opens_as_definition(text: str) -> bool:
    """With an article, or with a tag such as `n.` or `(adj)`."""
    first = text.partition(" ")[0]
    return has_article(text) or (not first.isalpha() and TAG.fullmatch(first) is not None)


def _reads_as_dictionary(words: list[str], rests: list[str]) -> bool:
    """Phrases share their end words. A dictionary's words differ, and its definitions open alike."""
    if not mostly(list(set(words)), words):
        return False
    is_wordy, have_articles = spaces(rests) >= 2 * len(rests), most(_opens_as_definition, rests)
    if len(rests) < LONG:
        return is_wordy and have_articles and len(rests) > 2
    openings = Counter(rest.partition(" ")[0] for rest in rests if rest[0] not in "|/~").most_common(10)
    return have_articles or (is_wordy and sum(count for _, count in openings) >= 0.4 * len(rests))
