"""Take off what was drawn or typed round a grid's rows. Every line keeps its number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from wordsolver.reading.complaints import Remark

_FRAME_MARKS = "*#+=~@:%"
_FEWEST_ROWS = 3

# Each is the start and the end of a row: Markdown's bold and code, and the line breaks of HTML and LaTeX.
_WRAPPERS = (("**", "**"), ("`", "`"), ("", "<br>"), ("", "<br/>"), ("", "<br />"), ("", "\\\\"))

# `=== Words ===` or `[words]`, which would pass for a row that is as wide.
_HEADING = r"(?i)([=*~-])\1++ ([^\W\d_]{3}[\w ]*?):? \1{2,}+|\[(grid|puzzle|board|words|word ?list)\]"

# A row's name before its number, as in `Line 1:`, or the mark of a quoted mail.
_PREFIX = r" *+(?:[^\W\d]{2,12}+ (?=\d{1,6}[.:)]?\s)|>(?: ?>)*+(?: |$))"

# A row that is a string in a line of code, as in `grid[0] = "CATS";` or `"CATS\n" +`.
_STRING = r'(?:[^"]*[=(+])?\s*+"([^"]{3,}?)(?:\\n)?"[ +;),]*+'


def undress(lines: Sequence[str]) -> tuple[list[str], list[Remark]]:
    """The lines without frames and markup, and a remark for each frame that could have been cells."""
    bare, remarks = [_without_indices(_plain_heading(line)) for line in lines], []
    _drop_prefixes(bare)
    _drop_bullets(bare)
    _drop_code(bare)
    ends = {line[-20:].rstrip()[-1:] for line in lines}
    for mark in filter(ends.__contains__, _FRAME_MARKS):
        for run in _runs(bare, mark, mark):
            if inside := _unframed([bare[at] for at in run], mark):
                bare[run.start : run.stop] = inside
                if mark in "*#":
                    remarks.append((run.start, f"the {mark} marks are read as a frame, not as cells"))
    for start, end in _WRAPPERS:
        for run in _runs(bare, start, end) if end[-1] in ends else ():
            inside = [bare[at].strip()[len(start) : -len(end)] for at in run]
            if all(inside) and not any(end[0] in line for line in inside):
                bare[run.start : run.stop] = inside
    _join_stacked_rows(bare)
    return bare, remarks


def _plain_heading(line: str) -> str:
    heading = len(line) < 100 and line.rstrip()[-1:] in "=*~-]" and re.fullmatch(_HEADING, line.strip())
    return f"{heading[2] or heading[3]}:" if heading else line


def _without_indices(line: str) -> str:
    """R prints `[,1] [,2]` over a matrix, and `[1,]` before a row of quoted cells."""
    index = "[" in line[:20] and re.match(r" *+(?:\[\d++,]|(?:\[,\d++] *+)++$)", line)
    return line[index.end() :].replace('"', " ") if index else line


def _drop_prefixes(lines: list[str]) -> None:
    pattern = re.compile(_PREFIX)
    prefixes = [prefix[0].strip() if (prefix := pattern.match(line)) else "" for line in lines]
    for run in _alike(prefixes):
        for at in run:
            lines[at] = lines[at].lstrip()[len(prefixes[at]) + 1 :]


def _drop_bullets(lines: list[str]) -> None:
    """Words have bullets more often than rows do, so the lines must be equal and most of the text."""
    lengths = [
        len(line) if line.lstrip()[:2] in ("- ", "• ") and line.count("-") < 2 else 0 for line in lines
    ]
    half = sum(map(len, lines)) / 2
    for run in _alike(lengths):
        if len(run) * lengths[run.start] > half:
            for at in run:
                lines[at] = re.sub("[-•]", " ", lines[at], count=1)


def _drop_code(lines: list[str]) -> None:
    strings = [line.count('"') == 2 and re.fullmatch(_STRING, line) for line in lines]
    rows = [string[1] if string else "" for string in strings]
    for run in _alike(map(len, rows)):
        lines[run.start : run.stop] = rows[run.start : run.stop]


def _runs(lines: Sequence[str], start: str, end: str) -> Iterator[range]:
    """Where several lines in a row all start and end alike."""
    return _alike([line.rstrip().endswith(end) and line.lstrip().startswith(start) for line in lines])


def _alike(traits: Iterable[object]) -> Iterator[range]:
    """Where several lines in a row have the same trait. A false one is none."""
    at = 0
    for trait, group in groupby(traits):
        count = len(list(group))
        if trait and count >= _FEWEST_ROWS:
            yield range(at, at + count)
        at += count


def _unframed(lines: Sequence[str], mark: str) -> list[str] | None:
    """What is inside a closed frame. A mark that is among the cells too is a hole or a wildcard."""
    inside = [" " if _is_bar(line, mark) else _between(line, mark) for line in lines]
    is_closed = _is_bar(lines[0], mark) and _is_bar(lines[-1], mark)
    if not is_closed or any(mark in line for line in inside):
        return None
    return inside if sum(not line.isspace() for line in inside) >= _FEWEST_ROWS else None


def _is_bar(line: str, mark: str) -> bool:
    return line.count(mark) > 4 and not line.strip(mark + " \t")


def _between(line: str, mark: str) -> str:
    return line.rstrip().removesuffix(mark).replace(mark, " ", 1)


def _join_stacked_rows(lines: list[str]) -> None:
    """A browser may copy each cell as a line, with a blank line after each row."""
    stacks: list[range] = []
    for is_cell, group in groupby(range(len(lines)), key=lambda at: len(lines[at]) == 1 and lines[at] != " "):
        if is_cell and len(numbers := list(group)) >= _FEWEST_ROWS:
            stacks.append(range(numbers[0], numbers[-1] + 1))
    if len(stacks) >= _FEWEST_ROWS and not any(
        len(lines[at]) > 1 for at in range(stacks[0].start, stacks[-1].stop)
    ):
        for stack in stacks:
            cells = lines[stack.start : stack.stop]
            lines[stack.start : stack.stop] = [" ".join(cells), *[""] * (len(cells) - 1)]
