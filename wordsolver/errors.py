"""The errors that wordsolver raises on purpose."""


class WordSolverError(Exception):
    """The base of every error below."""


class InputError(WordSolverError, ValueError):
    """A grid, word list, file or option cannot be used. The message says where and why."""


class LimitError(InputError):
    """The input is past one of the documented limits."""


class TimeLimitError(WordSolverError, TimeoutError):
    """The search did not finish within `time_limit`."""
