"""Keeps users' text from being taken for commands by a terminal or a spreadsheet."""

import unicodedata

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """The text with its control characters written out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join([ascii(character)[1:-1] if _is_control(character) else character for character in text])


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or character in _BIDI_CONTROLS
        or character in "\ufffe\uffff"
    )


def spreadsheet_text(text: str) -> str:
    """A CSV field that no spreadsheet runs as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
