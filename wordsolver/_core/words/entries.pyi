from typing import final

@final
class Entries:
    @property
    def count(self) -> int: ...
    def add(self, spelled: str, folded: str) -> int | None: ...
