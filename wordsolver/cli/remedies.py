"""Remedies as flags. The library names an option as Python does, and only the command knows its flag."""

from collections.abc import Sequence

from wordsolver.errors import Remedy, advice

# The options whose flag has another name.
_FLAGS = {"rules": "game", "starting_at": "from"}


def with_flags(message: str, remedies: Sequence[Remedy]) -> str:
    """The message and its remedies, as in "it runs over the edge; use --wrap"."""
    return advice(message, remedies, _as_flag)


def _as_flag(remedy: Remedy) -> tuple[str, str]:
    flag = "--" + _FLAGS.get(remedy.option, remedy.option).replace("_", "-")
    if remedy.value is False:
        return "drop", flag
    if not isinstance(remedy.value, str):
        return "use", flag
    is_pattern = remedy.option == "pattern"  # which a shell would take for the names of files
    return "use", f"{flag} {remedy.value!r}" if is_pattern else f"{flag} {remedy.value}"
