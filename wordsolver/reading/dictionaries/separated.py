"""Finds the layout of lines whose fields have a separator, such as a tab or a comma."""

import re
from collections import Counter
from collections.abc import Sequence

from wordsolver.reading.dictionaries.counts import count_among
from wordsolver.reading.dictionaries.fields import Layout, column_names, fields_of
from wordsolver.reading.dictionaries.roles import (
    DEFINITION_NAME,
    LONG,
    Column,
    Role,
    are_twins,
    fullest,
    has_article,
    labels_words,
    most,
    most_varied,
    mostly,
    named_column,
    names_words,
    role_of,
    spaces,
)
from wordsolver.reading.layout.vocabulary import OTHER_COLUMNS

# In the order in which they are tried. A definition may itself hold any of the later ones.
_SEPARATORS = ("\t", "|", " - ", " – ", " — ", ": ", "=", "  ", ";", ",", ":", " (", " [", " / ", "/")
# These usually stand between a word and its definition, and so tell even in a list of a few lines.
_DEFINING = ("\t", " - ", " – ", " — ", ": ", " = ")
# Any other run of symbols that most lines have is one too, such as `~` or `=>`.
_SYMBOLS = re.compile(r"""(?:(?![\w\s.,;!?'’"“”()\[\]])[\0-\xff\u2010-\u2bff])+""")


def with_separator(heading: str, body: list[str], ungrouped: list[str]) -> Layout | None:
    """The first separator that makes a table with a column of words. `ungrouped` has 1200 for 1,200."""
    symbols = Counter(run for line in ungrouped for run in dict.fromkeys(_SYMBOLS.findall(line[:1000])))
    others = [run for run, _ in symbols.most_common(3) if run != "-" and len(body) >= LONG]
    for separator in ["\t", *(run for run in others if len(run) > 1), *_SEPARATORS[1:], *others]:
        if mostly([line for line in ungrouped if separator in line], body):
            table = [fields_of(line, separator) for line in body]
            if layout := _in_columns(separator, fields_of(heading, separator), table):
                return layout
    return None


def as_glossary(lines: Sequence[str]) -> Layout | None:
    """Words or short phrases, some or all of which have a separator and a definition after them."""
    text = "\n".join(lines)
    for separator in (each for each in _DEFINING if each in text):
        rows = [[part.strip() for part in line.split(separator, 1)] for line in lines]
        words, given = [row[0] for row in rows], [row[1] for row in rows if len(row) > 1 and row[1]]
        if not given or not most(is_entry, words) or any("\t" in text for text in given):
            continue
        if 2 * _with_articles(words) > len(words) or 2 * sum(map(str.isupper, given)) > len(given):
            continue  # The clues come first.
        opened, phrases = _with_articles(given), sum(map(_is_one_phrase, given))
        is_wordy = 2 * phrases > len(given) and spaces(given) >= 2 * spaces(words)
        if separator == "\t":
            # A puzzle's list may be set in two columns. Then both are written alike, and have few phrases.
            is_clear = 2 * opened > len(given) or (opened > 0 and is_wordy)
            is_likely = is_wordy and len(given) > 2 and 2 * len(given) > len(words)
            is_likely &= phrases == len(given) or (phrases > 3 and not spaces(words))
            is_likely &= not most(str.istitle, given)
        else:
            # In `Plants: red pine`, the first part is a heading.
            is_headed = separator == ": " and most(str.istitle, words)
            # Among plain names, a few such as `Star Wars: A New Hope` are names too.
            is_usual = 2 * len(given) > len(words) or (len(given) > 2 and not most(_is_name, words))
            is_clear, is_likely = is_usual and (opened > 0 or (is_wordy and not is_headed)), False
        if is_clear or is_likely:
            return Layout(separator, slice(0, 1), definition=slice(1, None), is_guess=not is_clear)
    return None


def _is_one_phrase(text: str) -> bool:
    """`a small, furry animal` is one, while `red fox, polar bear` is a list."""
    commas = text.count(",")
    return text.count(" ") > (2 * commas + 1 if commas and not has_article(text) else commas)


def _is_name(text: str) -> bool:
    return not text[:1].islower() and (" " in text or not text.isupper())


def _with_articles(texts: Column) -> int:
    return sum(has_article(text) and " " in text for text in texts)


def is_entry(text: str) -> bool:
    """Whether it could be a word or a short phrase, and is no sentence, heading or row of several words."""
    return text[:1].isalpha() and text.count(" ") < 4 and not re.search(r"[,;:|(\[\t]|  |[.)] ", text)


def _in_columns(separator: str, heading: list[str], table: list[list[str]]) -> Layout | None:
    width = sorted(map(len, table))[len(table) // 10]
    table = [row for row in table if len(row) >= width]
    places, is_even = list(range(width)), len(set(map(len, table))) == 1
    # A clue may hold the separator. A word after it is then found by counting from the end.
    if spaces([row[-1] for row in table]) * 2 < spaces([row[width - 1] for row in table]) and width > 1:
        places[-1], is_even = -1, True
        table = [[*row[: width - 2], " ".join(row[width - 2 : -1]), row[-1]] for row in table]
    columns, names = [[row[at] for row in table] for at in places], column_names(heading, width)
    roles = _roles(separator, columns, names)
    words = [at for at, role in enumerate(roles) if role == "word"]
    if not words or not {"number", "tag", "definition"} & set(roles):
        return None
    # In `easy: red fox, otter, polar bear`, the first field is a label and an entry, and no clue.
    if separator == "," and roles[0] == "definition" and most(lambda text: ": " in text, columns[0]):
        return None
    if "definition" in roles:  # A table of clues has its words in capitals, and names capitalised.
        words.sort(key=lambda at: (not most(str.isupper, columns[at]), most(str.istitle, columns[at])))
    word = fullest({at: columns[at] for at in words})
    if separator == "/" and len(table) < LONG and roles != ["word", "tag"]:
        return None
    # In `AAH to exclaim [v -ED, -S]`, the separator is only a mark in the definition.
    if most(lambda text: " " in text, columns[word]) and not (names_words(names[word]) or "number" in roles):
        return None
    if 0 < word == width - 1 and roles[-2] == "definition" and is_even:
        places[-1] = -1
    numbers = {places[at]: column for at, column in enumerate(columns) if roles[at] == "number"}
    counts = count_among(numbers, dict(zip(places, names, strict=True)), columns[word])
    # A short list may be set in several columns, unless each line has one count.
    has_one_count = len(numbers) == 1 and counts is not None and counts.scale != "place"
    if len(table) < LONG and not (
        has_one_count or all(are_twins(columns[at], columns[word]) for at in words)
    ):
        return None
    return Layout(
        separator,
        slice(places[word], places[word] + 1 or None),
        counts,
        _definition(roles, columns, names, places),
        is_guess=any(columns[at] != columns[word] for at in words),
        has_tags="tag" in roles,
        is_named=names_words(names[word]),
    )


def _roles(separator: str, columns: Sequence[Column], names: Sequence[str]) -> list[Role]:
    """What each column holds, in the light of the others. Several may be words."""
    roles = list(map(role_of, columns))
    named, varied = named_column(names), most_varied(columns)
    if separator in (" (", " ["):
        return [roles[0], *(role if role == "definition" else "tag" for role in roles[1:])]
    if named is not None and roles[named] != "number":
        roles = [_named_role(*each, len(columns[0])) for each in zip(roles, names, strict=True)]
        roles[named] = "word"
    elif "number" in roles:
        has_words = "word" in roles
        for at, column in enumerate(columns):
            if column is varied and not has_words and roles[at] == "tag" and len(set(column)) > 1:
                roles[at] = "word"  # with a line for each year or each text
            elif roles[at] == "word" and labels_words(column, varied):
                roles[at] = "tag"
    words = [column for column, role in zip(columns, roles, strict=True) if role == "word"]
    for at, column in enumerate(columns if words else ()):
        # In `New York,Ontario`, some names have two words. Clues before their words are longer than that.
        is_first = roles[at] == "word" and column is words[0] and not most(str.isupper, words[-1])
        if roles[at] != "number" and at != named and not is_first and _defines(column, words, separator):
            roles[at] = "definition"
    texts = [at for at, role in enumerate(roles) if role in ("definition", "other")]
    if not words and "number" in roles and len(texts) == 1:  # phrases with counts
        is_phrases = roles[texts[0]] == "definition" or most(is_entry, columns[texts[0]])
        roles[texts[0]] = "word" if is_phrases else "other"
    return roles


def _named_role(role: Role, name: str, lines: int) -> Role:
    """The role of a column, where the heading says that another has the words."""
    if DEFINITION_NAME.fullmatch(name):
        return "definition"
    if role not in ("word", "other"):
        return role
    return "tag" if lines >= LONG and (name.lower() in OTHER_COLUMNS or names_words(name)) else "other"


def _defines(column: Column, words: Sequence[Column], separator: str) -> bool:
    """Beside a column of single words, one with many phrases holds clues, however short they are."""
    if len(column) >= LONG:
        return spaces(column) > 10 * min(map(spaces, words)) + len(column) // 5
    if separator != "\t" or len(words) > 1:
        return False
    if most(str.isupper, words[0]) and not any(map(str.isupper, column)):
        return 2 * spaces(column) >= len(column)
    opens_alike = any(map(has_article, column)) or len({text.partition(" ")[0] for text in column}) == 1
    return len(column) > 2 and opens_alike and not spaces(words[0]) and all(" " in text for text in column)


def _definition(
    roles: Sequence[Role], columns: Sequence[Column], names: Sequence[str], places: Sequence[int]
) -> slice | None:
    """The column that is named so, or else the first. If it is the last, it may hold the separator."""
    defining = [at for at, role in enumerate(roles) if role == "definition"]
    if not defining:
        return None
    at = next((at for at in defining if DEFINITION_NAME.fullmatch(names[at])), defining[0])
    if at == len(columns) - 1:
        return slice(places[at], None)
    return slice(at, -1 if places[at + 1] == -1 else at + 1)
