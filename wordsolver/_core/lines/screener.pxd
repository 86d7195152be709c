from ..base cimport Kernel, i32
from ..buffer cimport Buffer
from .screen cimport Screen
from .walker cimport LineWalker


# Walks the lines that start in a rectangle and pass the screen. `memory` is scratch.
cdef int walk_screened(
    Screen screen, LineWalker walker, Kernel kernel, Buffer memory, i32 top, i32 bottom, i32 left, i32 right
) except -1 nogil
