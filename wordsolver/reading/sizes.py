"""The size that a file states above its grid, as in `9 11` or `9x11`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver.reading.complaints import LineError
from wordsolver.reading.rows import is_blank, is_numbered_digits, is_word

_SIZE = (
    r"(?i)(?:#\s*)?(?:(?:grid )?size\s*[:=]?\s*|rows?\s*[:=]?\s*)?(\d{1,9})(?: rows?)?"
    r"(?:(?:\s*(?:[x×*,;]|by|and)\s*|\s+)(?:col\w*\s*[:=]?\s*)?(\d{1,9})(?: col\w*)?)?"
)
_SEARCHED_LINES = 60


class Size(NamedTuple):
    lines: list[int]
    numbers: list[int]

    def fits(self, rows: int, cols: int) -> bool:
        """Width comes first as often as height does, and one number may be either."""
        return self.numbers in ([rows, cols], [cols, rows], [rows], [cols])

    def mismatch(self, rows: int, cols: int) -> LineError:
        stated = " by ".join(map(str, self.numbers))
        return LineError(
            self.lines[0],
            f"the size is given as {stated}, but the grid has {rows} rows and {cols} columns; "
            "complete the grid, or correct or remove this line",
        )


def find_size(lines: Sequence[str]) -> Size | None:
    """A line that could state a size, with only titles and words above it. It may yet prove to be a row."""
    above = ""
    for at, line in enumerate(lines[:_SEARCHED_LINES]):
        numbers = _numbers(line)
        following = [len(_numbers(other)) for other in lines[at + 1 : at + 3]]
        if numbers and following and all(map(is_numbered_digits, lines[at : at + 2])):
            break
        if len(numbers) == 1 and following == [1, 0] and not above:
            return Size([at, at + 1], numbers + _numbers(lines[at + 1]))
        if len(numbers) == 2 or (numbers and len(above) != len(line.strip())):
            return Size([at], numbers)
        if not is_blank(line):
            above = line.strip()
            if not any(map(is_word, above[:200].replace(",", " ").split())):
                break
    return None


def find_word_count(lines: Sequence[str]) -> list[int]:
    """A line that says how many words follow the grid, as in the input of a programming contest."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for count, at in enumerate(reversed(filled[1:])):
        if not lines[at].isalpha():
            return (
                [at]
                if count and lines[at].strip() == str(count) and len(lines[at - 1]) != len(lines[at])
                else []
            )
    return []


def _numbers(line: str) -> list[int]:
    text = line.strip(' \t,;"')
    if len(text) > 40 or not any(map(str.isdecimal, text)):
        return []
    size = re.fullmatch(_SIZE, text)
    return [int(number) for number in size.groups() if number] if size else []
