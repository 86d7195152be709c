"""Throws of the dice, as board strings. In Python, a throw takes five times as long as scoring the board."""

cimport cython
from libc.string cimport memmove

from .base cimport u32
from .buffer cimport Buffer


@cython.final
cdef class Throws:
    """Iterates without end. Each board is the `gaps` with one face between each two of them.

    For each face, `draw` is called twice for a number from 0 up to 1: to take a die from those that are
    left, and to choose its face. Seeds keep their boards only while that order stays.
    """

    cdef object draw
    cdef list dice, parts
    cdef Buffer bag

    def __cinit__(self, draw, list dice not None, list gaps not None):
        if not 0 < len(gaps) <= len(dice) + 1 or not all(dice):
            raise ValueError("the dice do not fill the board")
        self.draw, self.dice, self.bag = draw, dice, Buffer()
        self.parts = [""] * (2 * len(gaps) - 1)
        self.parts[::2] = gaps
        self.bag.extend(len(dice) * sizeof(u32))

    def __iter__(self):
        return self

    def __next__(self):
        cdef u32* bag = <u32*>self.bag.data
        cdef Py_ssize_t left = len(self.dice), at, taken
        for at in range(left):
            bag[at] = at
        for at in range(1, len(self.parts), 2):
            taken = self.below(left)
            die = self.dice[bag[taken]]
            left -= 1
            memmove(bag + taken, bag + taken + 1, (left - taken) * sizeof(u32))
            self.parts[at] = die[self.below(len(die))]
        return "".join(self.parts)

    cdef inline Py_ssize_t below(self, Py_ssize_t limit) except -1:
        cdef double share = self.draw()
        if not 0 <= share < 1:
            raise ValueError("a draw is not from 0 up to 1")
        return <Py_ssize_t>(share * limit)
