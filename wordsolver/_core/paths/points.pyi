from typing import Self, final

@final
class Scoring:
    def __new__(cls, min_length: int, points: list[int], percents: list[int] | None = None) -> Self: ...
