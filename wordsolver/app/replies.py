"""What a worker hands back to the server."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver import jobs
from wordsolver.failures import Failure
from wordsolver.views import Result

GONE = 410  # the request names a dictionary that is not at hand

_STATUSES = {"input": 422, "limit": 413, "time": 504}


class Reply(NamedTuple):
    content: bytes
    media_type: str = "application/json"
    status: int = 200
    to_keep: tuple[str, bytes] | None = None  # a new dictionary's key, and its pickle


class Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def json_reply(value: object, status: int = 200) -> Reply:
    return Reply(json.dumps(value).encode(), status=status)


def file_reply(chunks: Sequence[bytes]) -> Reply:
    # As bare bytes, an HTML or SVG file is never run as one of the app's own pages.
    return Reply(b"".join(chunks), "application/octet-stream")


def refusal(failure: Failure) -> Reply:
    remedies = [each._asdict() for each in failure.remedies]
    return json_reply({"error": failure.message, "remedies": remedies}, _STATUSES.get(failure.kind, 500))


def results_of(outcome: jobs.Outcome) -> Sequence[Result]:
    """A book with a lost puzzle is no failure here: the page shows the others, with the note about it."""
    if outcome.failure and not outcome.results:
        raise Failed(outcome.failure)
    return outcome.results
