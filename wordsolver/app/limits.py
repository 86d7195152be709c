"""What the app takes on. Past these it refuses, and says why."""

from typing import NamedTuple


class Limits(NamedTuple):
    upload_bytes: int = 64_000_000
    upload_seconds: float = 120
    uploads: int = 8  # at once
    jobs: int = 4  # at once
    solve_seconds: float = 20
    file_seconds: float = 120  # to read a file, or to make one
