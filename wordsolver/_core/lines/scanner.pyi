from typing import Self, final

from wordsolver._core.lines.query import Query
from wordsolver._core.lines.screen import Screen
from wordsolver._core.lines.sieve import Sieve
from wordsolver._core.watch import Watch

BAND_ROWS: int

def filter_for(query: Query) -> Screen | list[Sieve]: ...
def scan_if_small(
    query: Query, line_filter: Screen | list[Sieve] | None, kernel: int, most_cells: int, room: int
) -> bytes | None: ...

@final
class Scanner:
    def __new__(cls, query: Query, line_filter: Screen | list[Sieve] | None, kernel: int) -> Self: ...
    def scan(self, top: int, bottom: int, left: int, right: int, room: int, watch: Watch) -> bytes | None: ...
    def count(self, top: int, bottom: int, left: int, right: int, watch: Watch) -> int: ...
