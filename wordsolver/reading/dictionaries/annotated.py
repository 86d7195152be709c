"""Lists with more on the line than the word: a count, a tag or a definition, before it or after it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import methodcaller
from typing import Literal, NamedTuple, TypeAlias

from wordsolver._core.columns import Columns, ranks
from wordsolver.errors import quoted
from wordsolver.feedback import note
from wordsolver.model.compiling import Chunk
from wordsolver.model.ranks import rank_at
from wordsolver.reading.layout.vocabulary import OTHER_COLUMNS

Role: TypeAlias = Literal["number", "tag", "definition", "word", "other"]

# In the order in which they are tried. A definition may itself hold any of the later ones.
_SEPARATORS = ("\t", "|", " - ", " – ", " — ", ": ", "=", "  ", ";", ",", ":", " (", " [", " / ", "/")
# Any other run of symbols that most lines have is one too, such as `~` or `=>`.
_SYMBOLS = re.compile(r"""(?:(?![\w\s.,;!?'’"“”()\[\]])[\0-\xff\u2010-\u2bff])+""")
_NUMBER = re.compile(r"-?[0-9][0-9, \xa0\u202f]*(\.[0-9]+)*([eE][-+][0-9]+)?")
_TAG = re.compile(
    r"(?i)[(\[<]?(n|v|a|r|s|[mf]|v[ti]|n[mf]|adj|adv|noun|verb|adjective|adverb|art|det|num|aux|part|propn"
    r"|pron(oun)?|prep(osition)?|[cs]?conj(unction)?|int(er)?j(ection)?|adp|nnp?s?|vb[dgnpz]?|(jj|rb)[rs]?"
    r"|dt|cc|prp|md)\.?[)\]>]?"
)
_WORD_HEADING = re.compile("(?i)words?|terms?|answers?|entry|headword|solution|palabra|palavra|mot|wort")
_SPACES = "\xa0\u202f\u3000"
_COMMENTS = ("#", "//", ";;")
_ARTICLES = ("a", "an", "to")

# A list this long shows by its statistics what is a tag or a definition. A shorter one must be plainer.
_LONG = 50
_MAX_PREAMBLE = 40


class Layout(NamedTuple):
    """The word is `fields[first:stop]` of each line, and its count or place is `fields[number]`."""

    separator: str
    first: int
    stop: int | None
    number: int | None = None
    counts_up: bool = False  # the number is a place in the order of frequency, so the least is the commonest
    start: int = 0  # lines before this one are a title or the columns' names
    is_guess: bool = False  # the lines could be phrases, or another column could be the words


def find_layout(lines: Sequence[str]) -> Layout | None:
    """How these first lines of a list are laid out, if each has one word and something about it."""
    filled = [line.strip(" ") for line in lines if line.strip() and not line.startswith(_COMMENTS)]
    if len(filled) < 2:
        return None
    # The first line may name the columns, and a long list may have a preamble.
    body = (
        filled[_MAX_PREAMBLE :: len(filled) // 200 + 1] if len(filled) > _LONG + _MAX_PREAMBLE else filled[1:]
    )
    ungrouped = re.sub(r"(?<=\d),(?=\d{3}\b)", "", "\n".join(body)).split("\n")  # 1,200 is one field
    symbols = Counter(run for line in ungrouped for run in dict.fromkeys(_SYMBOLS.findall(line[:1000])))
    others = [run for run, _ in symbols.most_common(3) if run != "-" and len(body) >= _LONG]
    for separator in ["\t", *(run for run in others if len(run) > 1), *_SEPARATORS[1:], *others]:
        if _mostly([line for line in ungrouped if separator in line], body):
            table = [_fields(line, separator) for line in body]
            if layout := _in_columns(separator, _fields(filled[0], separator), table):
                return layout._replace(start=_start(lines, layout))
    layout = _between_spaces([line.split() for line in (body if len(body) >= _LONG else filled)])
    return layout and layout._replace(start=_start(lines, layout))


def note_layout(name: str, layout: Layout, lines: Sequence[str]) -> None:
    """Tell of what was skipped above the entries, and of a reading that could be wrong."""
    for number, line in enumerate(lines[: layout.start], 1):
        if line.strip() and not line.startswith(_COMMENTS):
            note(f"{name}: skipped the heading on line {number} ({quoted(line.strip())})", "skipped", number)
            break
    if layout.is_guess:
        part = {0: "the first word", -1: "the last word"}.get(layout.first, f"column {layout.first + 1}")
        example = quoted(lines[layout.start].strip())
        note(f"{name}: took {part} of each line such as {example}, and the rest as its definition")


def read_words(pieces: Iterable[str], layout: Layout) -> Iterator[Chunk]:
    """The words of whole lines, with their ranks if the lines have counts."""
    columns = Columns(layout.separator.encode(), layout.first, layout.stop, layout.number)
    for space in _SPACES if layout.separator == "\t" else _SPACES + "\t":
        pieces = map(methodcaller("replace", space, " "), pieces)
    taken = (columns.take(piece.encode()) for piece in pieces)
    if layout.number is None:
        yield from (words for words, _ in taken)
        return
    # A count means something only beside all the others.
    everything = list(taken)
    by_level, place = bytearray(1 << 16), 1
    for level, lines in columns.levels_seen()[:: 1 if layout.counts_up else -1]:
        by_level[level] = rank_at(place + lines // 2)
        place += lines
    table = bytes(by_level)
    yield from ((words, ranks(levels, table)) for words, levels in everything)


def _mostly(some: Sequence[object], whole: Sequence[object]) -> bool:
    return len(some) >= (0.9 if len(whole) >= 10 else 1) * len(whole)


def _most(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return _mostly([text for text in texts if test(text)], texts)


def _fields(line: str, separator: str) -> list[str]:
    if separator == "  ":
        return re.split("  +", line)
    if '"' in line and len(separator) == 1:
        import csv

        return [field.strip() for field in next(csv.reader([line[:10_000]], delimiter=separator))]
    return [field.strip() for field in line.split(separator)]


def _in_columns(separator: str, heading: list[str], table: list[list[str]]) -> Layout | None:
    width = sorted(map(len, table))[len(table) // 10]
    table = [row for row in table if len(row) >= width]
    places = list(range(width))
    # A clue may hold the separator. A word after it is then found by counting from the end.
    if _spaces([row[-1] for row in table]) * 2 < _spaces([row[width - 1] for row in table]) and width > 1:
        places[-1] = -1
        table = [[*row[: width - 2], " ".join(row[width - 2 : -1]), row[-1]] for row in table]
    columns = [[row[at] for row in table] for at in places]
    roles = list(map(_role, columns))
    if separator in (" (", " ["):
        roles[1:] = ["tag"] * (width - 1)
    named = [at for at, name in enumerate(heading[:width]) if _WORD_HEADING.fullmatch(name)]
    words = named[:1] or [at for at, role in enumerate(roles) if role == "word"]
    if len(table) >= _LONG and words:
        # Beside a column of single words, one with many phrases holds clues, however short they are.
        most = 10 * min(_spaces(columns[at]) for at in words) + len(table) // 5
        for at, name in enumerate((heading + [""] * width)[:width]):
            is_clue = _spaces(columns[at]) > most or (named and name.lower() in OTHER_COLUMNS)
            roles[at] = "definition" if is_clue and roles[at] != "number" else roles[at]
        words = [at for at in words if roles[at] != "definition"]
        if "definition" in roles:  # A table of clues has its words in capitals, and names capitalised.
            words.sort(key=lambda at: (not _most(str.isupper, columns[at]), _most(str.istitle, columns[at])))
    if not words and sorted(roles) == ["definition", "number"]:
        words = [roles.index("definition")]  # phrases with counts
    is_annotated = {"number", "tag", "definition"} & set(roles)
    if not words or not is_annotated or (len(words) > 1 and len(table) < _LONG):
        return None
    if separator == "/" and len(table) < _LONG and roles != ["word", "tag"]:
        return None
    # In `AAH to exclaim [v -ED, -S]`, the separator is only a mark in the definition.
    if not named and _most(lambda text: " " in text, columns[words[0]]) and "number" not in roles:
        return None
    numbers = {places[at]: column for at, column in enumerate(columns) if roles[at] == "number"}
    is_last = 0 < words[0] == width - 1 and roles[-2] == "definition" and len(set(map(len, table))) == 1
    first = -1 if is_last else places[words[0]]
    layout = Layout(separator, first, first + 1 or None, is_guess=len(words) > 1 and "definition" in roles)
    return _with_count(layout, numbers, columns[words[0]])


def _role(column: Sequence[str]) -> Role:
    if _most(_NUMBER.fullmatch, column):
        return "number"
    if _are_tags(column) or (len(column) >= _LONG and len(set(column)) * 4 < len(column) > _spaces(column)):
        return "tag"
    # `OTTER, HERON, NEWT` after a heading is more words, and no definition.
    if _spaces(column) >= 0.9 * len(column) + 2 * sum(text.count(",") for text in column):
        is_prose = len(column) >= _LONG or _spaces(column) >= 2 * len(column) or _most(_has_article, column)
        return "definition" if is_prose else "other"
    return "word" if _most(lambda text: text[:1].isalpha() and text[1:2] != ")", column) else "other"


def _spaces(texts: Sequence[str]) -> int:
    return sum(text.count(" ") for text in texts)


def _are_tags(texts: Sequence[str]) -> bool:
    return len(texts) > 1 and _most(_TAG.fullmatch, texts)


def _has_article(text: str) -> bool:
    return text.partition(" ")[0].lower() in _ARTICLES


def _with_count(layout: Layout, numbers: dict[int, list[str]], words: list[str]) -> Layout:
    """Choose the column that says how common a word is: a count, or failing that a place in their order."""
    places = []
    for at, column in numbers.items():
        values = [int(text) for text in column if text.isdecimal() and len(text) < 20]
        if len(values) < 2 or not all(a < b for a, b in pairwise(values)) or values[-1] > 2000:
            return layout._replace(number=at)
        places.append(at)
    # Words in alphabetical order are only numbered.
    if places and words != sorted(words, key=str.lower):
        return layout._replace(number=places[0], counts_up=True)
    return layout


def _between_spaces(table: list[list[str]]) -> Layout | None:
    """With only spaces to go by, the lines are phrases unless one end of them is plainly something else."""
    rows = [row for row in table if len(row) > 1]
    if not _mostly(rows, table if len(table) >= _LONG else table[1:]) or len(rows) < 2:
        return None
    return _with_numbers_or_tags(rows) or _with_definitions(rows, 0) or _with_definitions(rows, -1)


def _with_numbers_or_tags(rows: list[list[str]]) -> Layout | None:
    def column(at: int) -> list[str]:
        return [row[at] for row in rows]

    def is_extra(at: int) -> bool:
        texts = column(at)
        is_label = _are_tags(texts) and not _most(_has_article, texts)
        is_code = len(rows) >= _LONG and len(set(texts)) * 4 < len(texts) and _most(str.isupper, texts)
        return is_numbers(at) or is_label or (is_code and _most(str.islower, column(-1 if at >= 0 else 0)))

    def is_numbers(at: int) -> bool:
        # The first row may name the columns.
        return _most(_NUMBER.fullmatch, column(at)[len(rows) > 3 :])

    width = min(map(len, rows))
    before = next((at for at in range(width) if not is_extra(at)), width)
    after = next((at for at in range(width) if not is_extra(-1 - at)), width)
    if not 0 < before + after < width:
        return None
    words = [" ".join(row[before : len(row) - after]) for row in rows]
    # `1 John`, `2 John` and `Apollo 11`, `Apollo 13` are names.
    if len(set(words)) < (0.5 if len(rows) >= _LONG else 1) * len(words) or len(rows) < 3:
        return None
    if not _most(lambda word: word[0].isalnum() and not word.rstrip(".)").isdecimal(), words):
        return None  # bullets, or a numbered list of numbers
    numbers = {at: column(at) for at in [*range(before), *range(-after, 0)] if is_numbers(at)}
    if len(rows) < _LONG and _most(str.istitle, words) and not all(map(_are_in_order, numbers.values())):
        return None  # `7 Up`, `3 Musketeers`, `100 Grand`
    return _with_count(Layout(" ", before, -after or None), numbers, words)


def _are_in_order(numbers: list[str]) -> bool:
    values = [int(text) for text in numbers if text.isdecimal() and len(text) < 20]
    return sorted(values) in (values, values[::-1])


def _with_definitions(rows: list[list[str]], at: int) -> Layout | None:
    """Whether each row is a word at its start (0) or its end (-1), and that word's definition."""
    words = [row[at] for row in rows]
    rests = [" ".join(row[:-1] if at else row[1:]) for row in rows]
    if not _most(lambda word: word.replace("'", "").replace("-", "").isalpha(), words):
        return None
    in_capitals = _most(str.isupper, words) and _most(lambda rest: rest != rest.upper(), rests)
    if in_capitals and len(rows) < _LONG:
        # `DNA test` is a phrase, and the word of `RED FOX it hunts` is not RED.
        neighbours = [row[-2 if at else 1] for row in rows]
        in_capitals = _spaces(rests) >= len(rows) and not any(
            re.fullmatch("[A-Z]{2,}", n) for n in neighbours
        )
    # Proverbs, too, open alike and end differently, but they are not in the order of their last words.
    is_plain = _reads_as_dictionary(words, rests) and (not at or words == sorted(words, key=str.lower))
    return Layout(" ", at, at + 1 or None, is_guess=True) if in_capitals or is_plain else None


def _reads_as_dictionary(words: list[str], rests: list[str]) -> bool:
    """Phrases share their end words. A dictionary's words differ, and its definitions open alike."""
    if not _mostly(list(set(words)), words):
        return False
    is_wordy, have_articles = _spaces(rests) >= 2 * len(rests), _most(_has_article, rests)
    if len(rests) < _LONG:
        return is_wordy and have_articles and len(rests) > 2
    openings = Counter(rest.partition(" ")[0] for rest in rests if rest[0] not in "|/~").most_common(10)
    return have_articles or (is_wordy and sum(count for _, count in openings) >= 0.4 * len(rests))


def _start(lines: Sequence[str], layout: Layout) -> int:
    """The first line that is an entry."""
    for at, line in enumerate(lines[:_MAX_PREAMBLE]):
        fields = line.split() if layout.separator == " " else _fields(line.strip(" "), layout.separator)
        if len(fields) < 2 or line.startswith(_COMMENTS) or len(fields) <= layout.first:
            continue
        if at < len(lines) - 1 and _is_heading(fields, layout):
            return at + 1
        if layout.number is not None:
            if -len(fields) <= layout.number < len(fields) and _NUMBER.fullmatch(fields[layout.number]):
                return at
        elif not _is_title(lines, at):
            return at
    return 0


def _is_heading(fields: list[str], layout: Layout) -> bool:
    """`word,count` names the columns, while `word,5120` and `WORD a unit of language` are entries."""
    is_entry = any(_NUMBER.fullmatch(field) or _TAG.fullmatch(field) for field in fields)
    is_entry |= layout.is_guess and layout.separator == " "
    return _WORD_HEADING.fullmatch(fields[layout.first]) is not None and not is_entry


def _is_title(lines: Sequence[str], at: int) -> bool:
    """Whether it stands alone above entries that do not."""
    return len(lines) > at + 3 and not lines[at + 1].strip() and all(lines[at + 2 : at + 4])
