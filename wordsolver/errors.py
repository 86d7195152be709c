"""The errors that wordsolver raises on purpose."""


class WordSolverError(Exception):
    """The base of every error below."""


class InputError(WordSolverError, ValueError):
    """A grid, word list, file or option cannot be used. The message says where and why."""


class LimitError(InputError):
    """The input is past one of the documented limits."""


class TimeLimitError(WordSolverError, TimeoutError):
    """The search did not finish within `time_limit`."""


def quoted(text: str) -> str:
    """A user's text as a message shows it: in quotes, escaped, and cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
