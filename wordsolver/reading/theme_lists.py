"""The lists that puzzles are made from: words, and perhaps a title, a hidden message or a spangram."""

import contextlib
import io
import json
import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.feedback import collecting, note
from wordsolver.model.checks import one_of
from wordsolver.model.compiling import Source
from wordsolver.model.lexicon import Lexicon, merged
from wordsolver.reading.dictionaries.lists import chunks_of, open_words
from wordsolver.reading.files import File, Origin, source_name
from wordsolver.reading.layout.sheet import sheets_of
from wordsolver.reading.lexicons import is_compiled, open_compiled
from wordsolver.reading.page import Options
from wordsolver.reading.sources import format_of, pages

_ENDINGS = ("", ".txt", ".md", ".csv", ".tsv", ".json", ".lst", ".xlsx", ".xls", ".docx", ".odt", ".ods")
_LARGEST_LIST = 1 << 16  # bytes; a larger file is a dictionary, and has only words
_LARGEST_DOCUMENT = 1 << 22  # bytes, as it may hold pictures
_DOCUMENTS = ("docx", "opendocument", "xls", "xlsx")
_LABELS = {"title": "title", "theme": "title", "message": "message", "spangram": "spangram"}
# A label and a colon, as in "Title: Pets"; or a row of two cells, as in "Title,Pets".
_HEADING = re.compile(r"words?|word list", re.IGNORECASE)
_LABELLED = re.compile(
    rf"\W*(?:hidden |secret )?(?P<label>(?a:{'|'.join(_LABELS)}))"
    r'(?:\**\s*[:：][*,;]*\s*(?P<rest>.*?)|(?P<mark>[\t,;])(?P<cell>".*"|\S(?:(?!(?P=mark)).)*?))[\s,;*]*',
    re.IGNORECASE,
)


class ThemeList(NamedTuple):
    name: str | None  # of its file
    words: Lexicon
    labelled: dict[str, str]  # its title, message and spangram, where it has them


def files_in(folder: str) -> list[str]:
    """The lists in a folder, in the order of their names, with 2 before 10."""
    names = [name for name in os.listdir(folder) if not name.startswith((".", "~$"))]
    names.sort(key=lambda name: (re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name))
    paths, others = [], []
    for name in names:
        stem, ending = os.path.splitext(name.lower())
        if (
            ending in _ENDINGS
            and stem not in ("readme", "license")
            and os.path.isfile(os.path.join(folder, name))
        ):
            paths.append(os.path.join(folder, name))
        else:
            others.append(name)
    if not paths:
        raise InputError(f"{folder} holds no word list; put a file such as animals.txt in it for each puzzle")
    if others:
        note(f"{folder}: these were not taken for word lists: {', '.join(map(quoted, others))}", "skipped")
    return paths


def title_from_name(name: str) -> str | None:
    """
    >>> title_from_name("lists/03-farm_animals.txt"), title_from_name("7.txt")
    ('Farm animals', None)
    """
    stem = re.sub(r"^\d{1,3}(?:[\W_]+|$)", "", os.path.splitext(os.path.basename(name))[0])
    title = " ".join(re.split(r"[\s_]+" if " " in stem or "_" in stem else "-", stem)).strip()
    return title[:1].upper() + title[1:] or None


def read_theme_list(origin: Origin, encoding: str | None, layout: str | None, **matching: Any) -> ThemeList:
    """`layout` is `lines` or `words`, to take each line whole or to split it at every space."""
    name, labelled = source_name(origin), dict[str, str]()
    if isinstance(origin, str | os.PathLike) and is_compiled(origin):
        return ThemeList(name, merged([open_compiled(origin)], **matching, names=[name]), labelled)
    file = open_words(origin, encoding)
    if lines := _lines_of(file):
        as_read, labelled = list(lines), _labels_in_json(lines) or _take_labelled(name, lines)
        if layout is not None:
            split = str.split if one_of("layout", layout, ("lines", "words")) == "words" else str.splitlines
            entries = [entry.strip(" ,;") for line in lines for entry in split(line)]
            return ThemeList(name, merged([Source(name, ["\n".join([*entries, ""])])], **matching), labelled)
        if lines != as_read or format_of(file) == "text":
            file = _file_of(name, lines)
    is_dictionary = not lines and file.size > _LARGEST_LIST
    words = merged([Source(name, chunks_of(file), is_dictionary=is_dictionary)], **matching)
    if len(words) < 100 and 2 * sum(len(word.split()) > 2 for word in words) > len(words):
        apart = Remedy("layout", "words", "to split them at their spaces")
        note(
            f"{name}: took lines such as {quoted(max(words, key=len))} for phrases.",
            "guess",
            remedies=(apart,),
        )
    return ThemeList(name, words, labelled)


def _lines_of(file: File) -> list[str]:
    """The lines of a short text or document, with tabs between a row's cells. Any other file gives none."""
    kind = format_of(file)
    if kind == "text" and file.size <= _LARGEST_LIST and not file.name.lower().endswith(".dic"):
        return "".join(file.text()).split("\n")
    lines = []
    if kind in _DOCUMENTS and file.size <= _LARGEST_DOCUMENT:
        with collecting():  # The reading of the words gives the same notes.
            sheets = sheets_of(pages(file, Options(file.encoding, words_only=True)))
        for sheet in sheets:
            if sheet.folds or sum(map(len, sheet.lines)) > _LARGEST_LIST:
                return []
            headings = {at for at, token in sheet.tokens.items() if token.role == "heading"}
            lines += ["# " * (at in headings) + line for at, line in enumerate(sheet.lines)]
    return lines


def _labels_in_json(lines: Sequence[str]) -> dict[str, str]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(data := json.loads("\n".join(lines)), dict):
            return {
                _LABELS[key]: data[key] for key in _LABELS if isinstance(data.get(key), str) and data[key]
            }
    return {}


def _take_labelled(name: str, lines: list[str]) -> dict[str, str]:
    """Blank out the lines that are not words, and return what they say."""
    labelled: dict[str, str] = {}
    for number, line in enumerate(lines):
        if found := _LABELLED.fullmatch(line):
            label, lines[number] = _LABELS[found["label"].lower()], ""
            if label in labelled:
                raise InputError(
                    f"{name}, line {number + 1}: there is a second {label}; give each list its own file"
                )
            labelled[label] = _unquoted(found["cell"] or found["rest"], line)
            if found["cell"]:  # These could be two words of the list.
                took = f"took {quoted(labelled[label])} for the {label}, and not for a word."
                note(f"{name}, line {number + 1}: {took}", "guess", number + 1)
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if len(filled) > 1 and _HEADING.fullmatch(heading := lines[filled[0]].strip()):
        number = filled.pop(0)
        lines[number] = ""
        note(
            f"{name}, line {number + 1}: took {quoted(heading)} for a heading, and not for a word.",
            "guess",
            number + 1,
        )
    if (
        "title" not in labelled
        and len(filled) > 1
        and not lines[(first := filled[0])].rstrip().endswith(tuple(":[{"))
    ):
        title, is_set_off = lines[first].strip(), filled[1] > first + 1 and _is_one_block(filled[1:], lines)
        if title.startswith("# ") or is_set_off:
            labelled["title"], lines[first] = title.lstrip("# "), ""
        if is_set_off and not title.startswith("# "):
            note(
                f"{name}, line {first + 1}: took {quoted(title)} for the title, and not for a word.",
                "guess",
                first + 1,
            )
    return {label: value for label, value in labelled.items() if value}


def _unquoted(value: str, line: str) -> str:
    """Without the quotes that CSV puts round a cell, which may hold the label too."""
    if value.endswith('"') and (value.startswith('"') or line.startswith('"')):
        return value[:-1].removeprefix('"' * (not line.startswith('"'))).replace('""', '"')
    return value


def _is_one_block(filled: Sequence[int], lines: Sequence[str]) -> bool:
    """Whether these lines are a whole list, and not entries or groups with blank lines between them."""
    is_unbroken = filled[-1] - filled[0] == len(filled) - 1
    return (
        is_unbroken and (len(filled) > 1 or "," in lines[filled[0]]) and lines[filled[0] - 2].count(",") < 2
    )


def _file_of(name: str, lines: Sequence[str]) -> File:
    data = io.BytesIO("\n".join(lines).encode())
    data.name = name
    return open_words(data, "utf-8")
