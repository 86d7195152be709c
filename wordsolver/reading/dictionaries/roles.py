"""What each column of a word list holds, judged on a sample of its lines and on the columns' names."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypeAlias

from wordsolver._core.columns import NO_COUNTS

Role: TypeAlias = Literal["number", "tag", "definition", "word", "other"]
Column: TypeAlias = Sequence[str]

# A list this long shows by its statistics what is a tag or a definition. A shorter one must be plainer.
LONG = 50

NUMBER = re.compile(r"-?[0-9][0-9, \xa0\u202f]*([.,][0-9]+)*([eE][-+][0-9]+)?%?")
TAG = re.compile(
    r"(?i)[(\[<]?(n|v|a|r|s|[mf]|v[ti]|n[mf]|adj|adv|noun|verb|adjective|adverb|art|det|num|aux|part|propn"
    r"|pron(oun)?|prep(osition)?|[cs]?conj(unction)?|int(er)?j(ection)?|adp|nnp?s?|vb[dgnpz]?|(jj|rb)[rs]?"
    r"|dt|cc|cd|prp|md|wdt|wrb|punct|sym)\.?[)\]>]?"
)
# Other tags, which are too like words to tell by themselves: the names of parts of speech in several
# languages, and codes such as `nn1`, `subst:sg` or `vvd`.
_CODE = re.compile(
    r"(?i:(su[bs]st|sust|adj|adv|agg|avv|pr[eéä]p|pron|[ck]onj|interj|verb|rzecz|czas|przy[ms]|сущ|глаг|прил)\w*"
    r"|nom(en|bre|e)?|ver|pr[eo]|con|no[cp]|art[ií](kel|cle|culo)|name|modal|[^\W\d_]"
    r"|[a-z]+[0-9$:+]\S*)\.?|[b-df-hj-np-tv-xz]{2,4}|[B-DF-HJ-NP-TV-XZ]{2,4}"
)
_ARTICLES = ("a", "an", "to")

# The names of columns. A column of lemmas has the words only if no other does.
_WORD_NAME = re.compile(
    r"(?i)([0-9]+_)?(words?|terms?|answers?|entry|headword|solution|spelling|token|(word[ _]?)?form|ortho"
    r"|phrases?|expression|(bi|n-?)gram|palabra|palavra|parola|mot|forme|wort(form)?|woord|słowo|слово)"
)
_LEMMA_NAME = re.compile(r"(?i)([0-9]+_)?(lemma|lemme|lema)")
DEFINITION_NAME = re.compile(
    r"(?i)(d[eé]finitions?|def|meanings?|gloss|clues?|hints?|description|translation)"
)


def mostly(some: Sequence[object], whole: Sequence[object]) -> bool:
    return len(some) >= (0.9 if len(whole) >= 10 else 1) * len(whole)


def most(test: Callable[[str], object], texts: Column) -> bool:
    return mostly([text for text in texts if test(text)], texts)


def spaces(texts: Column) -> int:
    return sum(text.count(" ") for text in texts)


def are_tags(texts: Column) -> bool:
    """Whether they are well-known names for parts of speech."""
    return len(texts) > 1 and most(TAG.fullmatch, texts)


def are_numbers(texts: Column) -> bool:
    """Whether they are, but for a few that are missing or mistyped."""
    given = [text for text in texts if text.lower() not in NO_COUNTS]
    numbers = [text for text in given if NUMBER.fullmatch(text)]
    return 2 * len(numbers) >= len(texts) and len(numbers) >= (0.9 if len(given) >= 10 else 0.75) * len(given)


def has_article(text: str) -> bool:
    return text.partition(" ")[0].lower() in _ARTICLES


def names_words(name: str) -> bool:
    return bool(_WORD_NAME.fullmatch(name) or _LEMMA_NAME.fullmatch(name))


def named_column(names: Sequence[str]) -> int | None:
    """The column that a heading says has the words."""
    named = (
        at for form in (_WORD_NAME, _LEMMA_NAME) for at, name in enumerate(names) if form.fullmatch(name)
    )
    return next(named, None)


def role_of(column: Column) -> Role:
    """What a column looks like by itself."""
    if are_numbers(column):
        return "number"
    if are_tags(column) or (len(column) >= LONG and len(set(column)) * 4 < len(column) > spaces(column)):
        return "tag"
    filled = [text for text in column if text]
    if most(has_article, filled) and spaces(filled) >= len(filled) > 0:
        return "definition"
    # `OTTER, HERON, NEWT` after a heading is more words, and no definition.
    if spaces(column) >= 0.9 * len(column) + 2 * sum(text.count(",") for text in column):
        return "definition" if len(column) >= LONG or spaces(column) >= 2 * len(column) else "other"
    words = [text for text in column if text[:1].isalpha() and text[1:2] != ")"]
    # Among the commonest tokens of a corpus are punctuation and numbers.
    return "word" if mostly(words, column) or len(words) >= max(0.7 * len(column), LONG) else "other"


def most_varied(columns: Sequence[Column]) -> Column:
    """Of the columns with letters and no tags, the one with the most different values, or an empty one."""
    texts = [each for each in columns if 2 * sum(text[:1].isalpha() for text in each) > len(each)]
    untagged = (each for each in texts if not are_tags(each))
    return max(untagged, key=lambda each: (_coded(each) <= 0.5, len(set(each)), -_coded(each)), default=())


def labels_words(column: Column, words: Column) -> bool:
    """Whether a column that stands apart from the words holds tags: they repeat far more, or look so."""
    return 3 * len(set(column)) <= len(set(words)) or look_like_tags(column, words)


def look_like_tags(column: Column, words: Column) -> bool:
    """Whether they are written as tags are, and so are not one part of phrases such as `give up`."""
    if column == words or not words:
        return False
    repeats = 3 * len(set(column)) <= 2 * len(column)
    if _coded(column) > 0.5 >= _coded(words):
        return repeats or len(column) < LONG
    is_unlike = (most(str.isupper, column) and 2 * sum(map(str.isupper, words)) < len(words)) or (
        most(str.istitle, column) and 2 * sum(map(str.islower, words)) > len(words)
    )
    return is_unlike and (repeats or (len(column) < 10 and any(map(TAG.fullmatch, column))))


def are_twins(one: Column, other: Column) -> bool:
    """Whether they have two forms of each word, such as a word and its lemma."""
    alike = sum(a[:2].lower() == b[:2].lower() for a, b in zip(one, other, strict=True))
    return alike >= 0.6 * len(one)


def fullest(columns: Mapping[int, Column]) -> int:
    """The first of these columns of words, unless it has the lemmas of a later one."""
    best = next(iter(columns))
    for at, column in columns.items():
        same = sum(a.lower() == b.lower() for a, b in zip(column, columns[best], strict=True))
        if 10 * same > len(column) and _richness(column) > _richness(columns[best]):
            best = at
    return best


def _coded(column: Column) -> float:
    """The share of them that are tags or codes."""
    return sum(bool(TAG.fullmatch(text) or _CODE.fullmatch(text)) for text in column) / len(column)


def _richness(column: Column) -> tuple[int, int]:
    return len({text.lower() for text in column}), sum(map(len, column))
