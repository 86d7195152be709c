"""What each column of a word list holds, judged on a sample of its lines and on the columns' names."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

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
_DECIMAL_COMMA = re.compile(r"^-?0,|,(?![0-9]{3}(?![0-9]))|\..*[.,]")
_ARTICLES = ("a", "an", "to")

# The names of columns. A column of lemmas has the words only if no other does.
_WORD_NAME = re.compile(
    r"(?i)([0-9]+_)?(words?|terms?|answers?|entry|headword|solution|spelling|token|(word[ _]?)?form|ortho"
    r"|palabra|palavra|parola|mot|forme|wort(form)?|woord|słowo|слово)"
)
_LEMMA_NAME = re.compile(r"(?i)([0-9]+_)?(lemma|lemme|lema)")
DEFINITION_NAME = re.compile(
    r"(?i)(d[eé]finitions?|def|meanings?|gloss|clues?|hints?|description|translation)"
)
_COUNT_NAME = re.compile(r"(?i)fr[eé][qck]|count|occur|zipf|häufig|anzahl")
_PLACE_NAME = re.compile(r"(?i)ran[kg]")
_NO_COUNT_NAME = re.compile(r"(?i)len(gth)?|letters|syllables|year|page|row|col(umn)?|points")


class Count(NamedTuple):
    """The field of each line that says how common its word is."""

    at: int
    counts_up: bool = False  # it is a place in the order of frequency, so the least is the commonest
    point: str = "."  # its decimal mark
    is_guess: bool = False  # another column could be the counts


def mostly(some: Sequence[object], whole: Sequence[object]) -> bool:
    return len(some) >= (0.9 if len(whole) >= 10 else 1) * len(whole)


def most(test: Callable[[str], object], texts: Column) -> bool:
    return mostly([text for text in texts if test(text)], texts)


def spaces(texts: Column) -> int:
    return sum(text.count(" ") for text in texts)


def are_tags(texts: Column) -> bool:
    """Whether they are well-known names for parts of speech."""
    return len(texts) > 1 and most(TAG.fullmatch, texts)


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
    if most(NUMBER.fullmatch, column):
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
    """Of the columns with letters, the one with the most different values, or an empty one."""
    texts = [each for each in columns if 2 * sum(text[:1].isalpha() for text in each) > len(each)]
    return max((each for each in texts if not are_tags(each)), key=lambda each: len(set(each)), default=())


def labels_words(column: Column, words: Column) -> bool:
    """Whether it holds tags of any kind: they repeat far more than the words do, or are written as codes."""
    kinds, spellings = len(set(column)), len(set(words))
    may_be_codes = 3 < len(column) < 10 or 3 * kinds <= 2 * spellings  # A few lines need not repeat a tag.
    return 3 * kinds <= spellings or (may_be_codes and are_codes(column, words))


def are_codes(column: Column, words: Column) -> bool:
    """Whether they are written like `NN`, `nn1`, `subst:sg` or `Noun`, while the words are not."""
    is_titled = most(str.istitle, column) and most(str.islower, words)
    return is_titled or (most(_is_code, column) and not most(_is_code, words))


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


def count_among(numbers: Mapping[int, Column], names: Mapping[int, str], words: Column) -> Count | None:
    """Choose the column that says how common a word is: a count, or failing that a place in their order."""
    points = {at: "," if any(map(_DECIMAL_COMMA.search, column)) else "." for at, column in numbers.items()}
    for form in _COUNT_NAME, _PLACE_NAME:
        named = [at for at in numbers if form.search(names.get(at, ""))]
        named = [at for at in named if form is _PLACE_NAME or not _PLACE_NAME.search(names[at])]
        if named:  # A word's own count is better than its lemma's.
            at = min(named, key=lambda at: "lem" in names[at].lower())
            return Count(at, form is _PLACE_NAME, points[at])
    values = {
        at: [_value(text, points[at]) for text in column if NUMBER.fullmatch(text)]
        for at, column in numbers.items()
        if not _NO_COUNT_NAME.fullmatch(names.get(at, "")) and not _are_lengths(column, words)
    }
    rising = [at for at, each in values.items() if len(each) > 1 and all(a < b for a, b in pairwise(each))]
    places = [at for at in rising if _are_places(values[at])]
    counts = [at for at in values if at not in rising] or [at for at in rising if at not in places]
    if counts:
        # In a language, a few words are far commoner than most. Years, scores and codes are more even.
        steep = [at for at in counts if max(values[at]) > 4 * sorted(values[at])[len(values[at]) // 2] > 0]
        at = (steep or counts)[0]
        return Count(at, point=points[at], is_guess=len(counts) > 1)
    # Words in alphabetical order are only numbered.
    return Count(places[0], counts_up=True) if places and words != sorted(words, key=str.lower) else None


def _is_code(text: str) -> bool:
    return text.isupper() or re.search("[0-9:]", text) is not None


def _richness(column: Column) -> tuple[int, int]:
    return len({text.lower() for text in column}), sum(map(len, column))


def _are_places(rising: Sequence[float]) -> bool:
    """Whether these number the first lines of a list. In a short one, counts too may rise with no tie."""
    highest = 2000 if len(rising) >= LONG else min(rising[0] + 2 * len(rising), 2000)
    return rising[-1] <= highest and all(map(float.is_integer, rising))


def _are_lengths(numbers: Column, words: Column) -> bool:
    return all(number == str(len(word)) for number, word in zip(numbers, words, strict=True))


def _value(number: str, point: str) -> float:
    digits = re.sub(rf"[^-+0-9eE{point}]", "", number).replace(",", ".")
    return float(digits) if digits.count(".") < 2 else 0.0
