"""Where a grid lies on the picture that it was read from."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from PIL.Image import Image

Point: TypeAlias = tuple[float, float]


class Placement(NamedTuple):
    """`centres[row][col]` is a cell's `(x, y)` in the pixels of `picture()`, which is upright and in RGB."""

    picture: Callable[[], "Image"]
    centres: Sequence[Sequence[Point]]
