"""The layouts of a list of words: separators, numbers, bullets, headings and answer keys."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver.reading.rows import KEY_WORDS, fields, is_blank, is_number, is_rule, unwrapped

_COLUMN_GAP = "  "
_SPACED_MARKS = (" - ", " – ", " / ", " • ", " · ")
_DECORATION = ' \t,;"|#*_=-'
_BULLET = r"[•◦▪▫‣⁃●○■・□☐☑✓·►▶➢>\uf0b7]|[-+–—](?=\s)|\*(?!\*)|[a-z]\)|#\d{1,6}\s|\[[ xX]?\]|_{2,}+"
_NUMBER = r"\(?\d{1,6}(?:[):]|\.(?!\d)| -(?=\s))"
_MARKER = rf"(?:(?:{_BULLET}|{_NUMBER})\s*+)++"
_FOREIGN_HEADINGS = ("mots", "palabras", "palavras", "woorden", "wörter", "слова")
_WORDS_HEADING = (
    r"(?i)(?:(?:the|hidden|search|spelling|list of) )*(?:words?(?: ?(?:list|bank|box))?|vocabulary|find)"
    r"(?: (?:to|the|these|all|following|hidden|words|find|search|for|below))*(?: \(\d+\))?"
    rf"|{'|'.join(_FOREIGN_HEADINGS)}"
)
_KEY_HEADING = rf"(?i)(?:{KEY_WORDS})(?: ?key)?(?: \([^()]*\))?"
_OTHER_COLUMNS = (
    r"(?i)#|id|no\.?|n|number|index|rank|count|freq\w*|clues?|hints?|definitions?|meanings?|length|score"
    r"|points|category|notes?|translation|(?:start |end )?(?:row|col(?:umn)?)|direction|found\??|page|level"
)


class Layout(NamedTuple):
    """How every line of one list is split. The default is one entry a line, taken as it stands."""

    separator: str = ""
    marked: bool = False
    counted: bool = False
    column: int | None = None
    has_numbers: bool = False
    has_header: bool = False

    def entries(self, line: str) -> list[str]:
        if self.separator == _COLUMN_GAP:
            parts = line.partition("  # ")[0].replace("\t", _COLUMN_GAP).split(_COLUMN_GAP)
        elif self.separator in _SPACED_MARKS:
            parts = line.split(self.separator)
        elif self.separator:
            parts = fields(line, self.separator)
        else:
            parts = [line]
        if self.column is not None:
            parts = parts[self.column : self.column + 1]
        if self.marked:
            parts = [piece for part in parts for piece in _unmarked(part.strip())]
            parts = list(map(unwrapped, parts))
        if self.counted:
            parts = [part.strip().lstrip("0123456789") for part in parts]
        parts = [part.strip() for part in parts]
        if self.separator:
            parts = [part for part in parts if part]
        if self.separator == "," and len(parts) > 2:
            last = parts[-1].removeprefix("and ")
            parts[-1] = last.removesuffix(".") if last.count(".") == 1 else last
        if self.has_numbers:
            parts = [part for part in parts if not _is_figure(part)]
        return [part for part in parts if part]


def find_layout(lines: Sequence[str]) -> Layout:
    """The layout that most of these lines share. A few odd entries do not change a dictionary."""
    filled = [line.strip(" ") for line in lines if not is_blank(line)]
    separator = ""
    for mark in ("|", "\t", ";", ",", _COLUMN_GAP):
        # White space at the end of a line separates nothing, but an empty CSV field shows a table.
        count = sum(mark in (line if mark in ",;|" else line.strip()) for line in filled)
        if mark in ",;" and _are_clued(filled, mark):
            continue
        if 2 * count > len(filled) or (count and 2 * count == len(filled) and filled[0].count(mark) > 1):
            separator = _COLUMN_GAP if mark == "\t" and _COLUMN_GAP in "".join(filled) else mark
            break
    for mark in _SPACED_MARKS:
        # Only one to a line, and it stands between a word and its clue.
        if not separator and 2 * sum(line.count(mark) > 1 for line in filled) >= len(filled) > 0:
            separator = mark
    if not separator and filled and all(line[0] == line[-1] == '"' for line in filled):
        separator = ","
    layout = Layout(separator)
    if separator and filled:
        header = layout.entries(filled[0]) if len(separator) > 1 else fields(filled[0], separator)
        named = [at for at, name in enumerate(header) if re.fullmatch("(?i)words?|term|answer|entry", name)]
        others = [name for name in header if name and re.fullmatch(_OTHER_COLUMNS, name)]
        are_known = bool(others) and len(others) + 1 == sum(map(bool, header))
        if len(named) == 1 and (are_known or _heads_column(filled, separator, named[0])):
            return Layout(separator, column=named[0], has_header=True)

    if (
        separator
        and len(filled) > 2
        and (column := _word_column(list(map(layout.entries, filled)))) is not None
    ):
        layout = layout._replace(column=column)
    elif separator and len(filled) > 1:
        figures = [set(map(_is_figure, layout.entries(line))) for line in filled]
        layout = layout._replace(has_numbers=figures.count({True, False}) >= max(2, len(filled) - 1))

    starts = [part for line in filled for part in layout.entries(line)[:1]]
    signed = [start for start in starts if not start[0].isalpha() or start[1:2] == ")"]
    if 2 * len(signed) < len(starts) or not signed:
        return layout
    if 2 * sum(bool(re.match(_MARKER, start)) or start in "-*" for start in signed) >= len(starts):
        return layout._replace(marked=True)
    # `1 OTTER`, `2 HERON`, `3 NEWT` is a numbered list; `1 John`, `2 John`, `3 John` is not.
    numbers, _, words = zip(*(start.partition(" ") for start in signed), strict=True)
    counts_up = [number.lstrip("0") for number in numbers] == list(map(str, range(1, len(numbers) + 1)))
    return layout._replace(counted=counts_up and len(set(words)) == len(words) > 2)


def is_words_heading(text: str) -> bool:
    # The first test spares most lists the compiling of the pattern.
    may_be = len(text) < 60 and any(
        stem in text.lower() for stem in ("word", "vocab", "find", *_FOREIGN_HEADINGS)
    )
    return may_be and re.fullmatch(_WORDS_HEADING, _bare(text)) is not None


def is_key_heading(text: str) -> bool:
    start = text[:200].lstrip(_DECORATION)[:3].lower()
    may_be = start in ("ans", "sol", "key", "lös", "los", "opl", "cor", "отв")
    return may_be and re.fullmatch(_KEY_HEADING, _bare(text)) is not None


def blank_out_headings(lines: list[str]) -> list[int]:
    """Blank what is plainly not an entry, and return the numbers of those lines that held text."""
    skipped = []
    in_key = False
    for at, line in enumerate(lines):
        text = line.strip(' \t,;"')
        if is_blank(text) or is_rule(text):
            lines[at] = ""
            continue
        head, colon, rest = line.partition(":" if ":" in line else "? ")
        names_words = bool(colon or in_key) and is_words_heading(head)
        in_key = not names_words and (in_key or _starts_key(lines, at))
        is_heading = text.endswith((":", ":**")) or text.startswith(("# ", "## ", "### ", "// "))
        if in_key or is_heading or _is_underlined(lines, at):
            lines[at] = ""
            skipped.append(at)
        elif colon and (names_words or (_is_enumeration(rest) and "," not in head and not head.isdecimal())):
            lines[at] = rest.lstrip("* ")
    return skipped


def split_list(lines: list[str], *, is_whole: bool) -> tuple[Layout, list[int]]:
    """Blank the headings in the first lines of a list, and find its layout. Returns those lines too."""
    top = lines if is_whole else lines[: next((at for at, line in enumerate(lines) if line.isalpha()), 20)]
    skipped = blank_out_headings(top)
    lines[: len(top)] = top
    layout = find_layout(lines)
    filled = [at for at, line in enumerate(lines) if line]
    if len(filled) < 2:
        return layout, skipped
    first, second = filled[:2]
    if layout.has_header:
        lines[first] = ""
        return layout, skipped
    rest = find_layout(lines[second:])
    if rest == Layout():
        is_title = second > first + 1 and " " in lines[first].strip() and is_words_heading(lines[first])
    else:
        is_title = is_words_heading(lines[first]) or _stands_out(lines[first], lines[second], rest)
    if not is_title:
        return layout, skipped
    lines[first] = ""
    if rest.has_header:
        lines[second] = ""
    if rest.marked:
        # A list with a title may have one over each of its groups.
        for at in filled[1:-1]:
            if not lines[at - 1] and lines[at + 1] and _stands_out(lines[at], lines[at + 1], rest):
                lines[at] = ""
                skipped.append(at)
    return rest, sorted([first, *skipped])


def _is_enumeration(text: str) -> bool:
    """Several short entries, and not a sentence with commas."""
    return text.count(",") > 1 and text.count(" ") <= 2 * (text.count(",") + 1)


def _starts_key(lines: Sequence[str], at: int) -> bool:
    """`KEY` and `answer key` could be words to find, so a heading needs more to show for itself."""
    head, colon, _ = lines[at].partition(":")
    if not is_key_heading(head):
        return False
    is_set_apart = at > 0 and not lines[at - 1] and " " in _bare(head)
    if colon or is_set_apart or head.startswith(("#", "**")) or _is_underlined(lines, at):
        return True
    following = next((line for line in lines[at + 1 : at + 3] if line.strip()), "")
    return re.search(r"\d\D+\d", following[:200]) is not None and not following[0].isdecimal()


def _stands_out(first: str, second: str, layout: Layout) -> bool:
    """A first line without the bullet or the commas that the rest have is their title."""
    if layout.marked or layout.counted:
        return first.strip()[:1].isalpha() and not re.match(_MARKER, first.strip())
    return (
        len(layout.entries(first)) == 1 and len(layout.entries(second)) > 2 and _case(first) != _case(second)
    )


def _are_clued(lines: Sequence[str], mark: str) -> bool:
    """Whether the mark is only punctuation in the clues, as in `OTTER: it swims, and it dives.`"""
    marked = [line[:200] for line in lines[:50] if mark in line]
    clue = rf"[^{mark}]*?(?::| [-–—]) [^{mark} ]++ [^{mark} ]++ "
    return len(marked) > 2 and 2 * sum(bool(re.match(clue, line)) for line in marked) > len(marked)


def _heads_column(lines: Sequence[str], separator: str, at: int) -> bool:
    """Whether a `Word` at the top of a column is written unlike the words under it."""
    rows = [fields(line, separator) for line in lines[:20]] if len(separator) == 1 else []
    if len(rows) < 4 or len(set(map(len, rows))) > 1:
        return False
    return all(_case(row[at]) != _case(rows[0][at]) for row in rows[1:])


def _word_column(table: Sequence[list[str]]) -> int | None:
    """In a table of two columns, the one that is not clues or a word processor's `o` bullets."""
    if any(len(row) != 2 for row in table):
        return None
    columns = list(zip(*table, strict=True))
    if set(columns[0]) == {"o"}:
        return 1
    wordy = [sum(entry.count(" ") > 2 for entry in column) for column in columns]
    at = wordy.index(min(wordy))
    is_clued = wordy[at] == 0 and 3 * wordy[1 - at] > 2 * len(table)
    return at if is_clued and all(any(map(str.isalpha, entry)) for entry in columns[at]) else None


def _is_figure(field: str) -> bool:
    """A rank or a frequency in a column of its own."""
    return is_number(field.replace(".", "", 1))


def _case(text: str) -> tuple[bool, bool]:
    return text.isupper(), text.islower()


def _is_underlined(lines: Sequence[str], at: int) -> bool:
    """Whether this starts a paragraph and has a rule under it, with the list still to come."""
    if at + 2 >= len(lines) or lines[at + 1][:1] not in ("-", "=", "|", "─") or not is_rule(lines[at + 1]):
        return False
    is_one_entry = lines[at].count("|") < 3 and "," not in lines[at]
    return (
        is_one_entry
        and (at == 0 or not lines[at - 1].strip())
        and any(map(str.strip, lines[at + 2 : at + 4]))
    )


def _unmarked(text: str) -> list[str]:
    """The entries of a part that starts with a marker. `1. OTTER 2. HERON` holds two."""
    marker = re.match(_MARKER, text)
    if text in ("-", "*", "+") or not marker:
        return [text.strip("-*+") and text]
    return re.split(r"\s(?:\d{1,6}[.)]\s|[•●☐□])", text[marker.end() :])


def _bare(text: str) -> str:
    return text.strip(_DECORATION + ":.!")
