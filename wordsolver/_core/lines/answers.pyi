from collections.abc import Callable
from typing import Any, Self, TypeVar, final

from wordsolver._core.lines.query import Query

_Match = TypeVar("_Match")

def line_cells(query: Query, start: int, direction: int, span: int) -> tuple[tuple[int, int], ...]: ...
def unpack(
    query: Query,
    hits: bytes,
    first: int,
    last: int,
    directions: tuple[Any, ...],
    make: Callable[[tuple[Any, ...]], _Match],
) -> list[_Match]: ...

@final
class Answers:
    def __new__(cls, query: Query) -> Self: ...
    def add(self, hits: bytes) -> None: ...
    def hits(self) -> bytes: ...
    def missing(self) -> list[str]: ...
    def leftover(self, texts: list[bytes]) -> str: ...
