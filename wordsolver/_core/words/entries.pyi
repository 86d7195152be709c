from collections.abc import Callable, Iterable
from typing import Self, final

from wordsolver.model.folding import Folding

WORDS_IN_BATCH: int

@final
class Folder:
    def __new__(cls, folding: Folding, options: int, label_for: Callable[[Iterable[str]], str]) -> Self: ...

@final
class Entries:
    def __new__(cls, folder: Folder, is_dictionary: bool = False) -> Self: ...
    @property
    def lines(self) -> int: ...
    def begin(self, name: str | None) -> None: ...
    def add(
        self,
        text: str | bytes,
        details: bytes | None = None,
        definitions: bytes | None = None,
        counts: bytes | None = None,
    ) -> None: ...
