"""A word list of any size, from its bytes to clean entries."""

from collections.abc import Iterator

from wordsolver.limits import MAX_WORDS
from wordsolver.reading.sources import Source, StrPath


def read_entries(path: StrPath, encoding: str | None) -> Iterator[str]:
    """Pieces of text that end in `\\n` and hold one entry a line."""
    for text in Source(path, encoding, most_lines=MAX_WORDS, longest_line=1 << 26).text():
        yield "\n".join(map(str.strip, text.split("\n"))) if " " in text or "\t" in text else text
