from typing import Self, final

@final
class Mover:
    def __new__(cls, letters: int, seed: int) -> Self: ...
