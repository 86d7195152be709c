"""The errors that wordsolver raises on purpose."""

from typing import NamedTuple


class Remedy(NamedTuple):
    """An option that may settle what an error or a note says. The command words it as a flag.

    `Remedy("layout", "rows", "to ignore the indents")` becomes "use --layout rows to ignore the indents".
    """

    option: str  # as a Python argument is spelled, such as `ignore_accents`
    value: str | None = None  # None for a switch, or if only the user can know the value
    purpose: str = ""


class WordSolverError(Exception):
    """The base of every error below."""

    remedies: tuple[Remedy, ...] = ()

    def __init__(self, *args: object, remedies: tuple[Remedy, ...] = ()) -> None:
        super().__init__(*args)
        self.remedies = remedies


class InputError(WordSolverError, ValueError):
    """A grid, word list, file or option cannot be used. The message says where and why."""


class NoPuzzleError(InputError):
    """The file was read, and holds no grid."""


class LimitError(InputError):
    """The input is past one of the documented limits."""


class TimeLimitError(WordSolverError, TimeoutError):
    """The search did not finish within `time_limit`."""


def quoted(text: str) -> str:
    """A user's text as a message shows it: in quotes, escaped, and cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
