from typing import final

from wordsolver.model.folding import Folding

class LongEntry(Exception): ...

@final
class Entries:
    @property
    def lines(self) -> int: ...
    def add(self, text: str, folding: Folding) -> None: ...
