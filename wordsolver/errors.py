"""The errors that wordsolver raises on purpose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Remedy(NamedTuple):
    """An option that may settle what an error, a `Note`, a `Hint` or a `Verdict` says.

    A message names no option itself, so that a program can offer the remedy in its own way. The command words
    `Remedy("layout", "rows", "to ignore the indents")` as "use --layout rows to ignore the indents".

    Attributes:
        option: The name of an argument, such as `ignore_accents`, or of a field of `Rules`.
        value: A string, `True` or `False`; or `None` if only the user can know it.
        purpose: What it would do. It may be empty.
        also: True if it is needed together with the remedy before it. Otherwise remedies are alternatives.
    """

    option: str
    value: str | bool | None = None
    purpose: str = ""
    also: bool = False


def _as_argument(remedy: Remedy) -> tuple[str, str]:
    return "use", f"{remedy.option}={'...' if remedy.value is None else repr(remedy.value)}"


def advice(
    message: str, remedies: Sequence[Remedy], spell: Callable[[Remedy], tuple[str, str]] = _as_argument
) -> str:
    """A message with its remedies at the end. `spell` gives each one's verb and how it is typed.

    >>> advice("It runs over the edge.", [Remedy("wrap", True), Remedy("language", None, "to name one")])
    'It runs over the edge; use wrap=True or language=... to name one.'
    """
    if not remedies:
        return message
    text, last_verb, comma = message.removesuffix(".") + "; " * bool(message), "", ""
    for remedy in remedies:
        verb, typed = spell(remedy)
        if remedy.also and verb == last_verb:
            text += " "
        elif last_verb:
            text += f"{comma} {'and' if remedy.also else 'or'} "
        text += " ".join(filter(None, [verb * (verb != last_verb), typed, remedy.purpose]))
        last_verb, comma = verb, "," * bool(remedy.purpose)
    return text + "." * message.endswith(".")


class WordSolverError(Exception):
    """The base of the errors that wordsolver raises on purpose.

    A missing file raises `FileNotFoundError`, a wrong type `TypeError`, and a lack of memory `MemoryError`.

    Args:
        *args: The message.
        remedies: The options that may settle it.

    Attributes:
        remedies: The same, as a tuple that is often empty. A traceback shows them under the message.
    """

    remedies: tuple[Remedy, ...] = ()

    def __init__(self, *args: object, remedies: tuple[Remedy, ...] = ()) -> None:
        super().__init__(*args)
        self.remedies = remedies
        if remedies:
            self.add_note(advice("", remedies))


class InputError(WordSolverError, ValueError):
    """A grid, word list, file or option cannot be used. The message says where and why.

    It is also a `ValueError`.
    """


class NoPuzzleError(InputError):
    """The file was read, and holds no grid."""


class DamageError(InputError):
    """A page, or one puzzle of a file, is broken. Any others can still be read."""


class LimitError(InputError):
    """The input is past one of the documented limits. It is also an `InputError`."""


class TimeLimitError(WordSolverError, TimeoutError):
    """The call did not finish within its `time_limit`. It is also a `TimeoutError`."""


def quoted(text: str) -> str:
    """A user's text as a message shows it: in quotes, escaped, and cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
