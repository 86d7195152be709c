"""A thorough test of whether a part of a path can be finished, for a search that has been stuck for long.

Each letter that is left has some *choices*: the free cells that a walk from the path's end could give it on.
A finished path gives each letter a cell of its own, which is a bipartite matching. If there is none, the path
is hopeless. That covers a rare letter that has been cut off, too few cells with some letter, and, where
steps are never diagonal, too few cells of one colour of a chessboard.

A walk could use one rare cell twice, and so pass where no path can. So the rarest letter is also fixed on
each of its few choices in turn.
"""

cimport cython

from ..base cimport i32, u16, u32
from ..buffer cimport Buffer
from ..watch cimport spend
from .walks cimport Walks, costs_at, size_at, steps_at

cdef enum:
    FEW_CHOICES = 4
    MOST_CHOICES = 1 << 22  # with more, the path is given the benefit of the doubt


@cython.final
cdef class Outlook:
    def __cinit__(self, Walks walks not None):
        self.walks, self.memory, self.choices = walks, Buffer(), Buffer()
        self.claims = <Claim*>self.memory.zeros(walks.board.size * sizeof(Claim))

    cdef int is_hopeless(self, Stretch stretch, const u16* places, u32 laid) except -1 nogil:
        # A cell is in use if its number in `places` is from 1 to `laid`.
        cdef i32[FEW_CHOICES] cells
        cdef size_t count, i
        self.places, self.laid, self.fixed_letter, self.fixed_cell = places, laid, -1, -1
        if not list_all_choices(self, stretch):
            return False
        if not has_matching(self, stretch):
            return True
        cdef u32 letter = rarest_letter(self, stretch)
        count = self.ends[letter] - self.firsts[letter]
        if count > FEW_CHOICES:
            return False
        for i in range(count):
            cells[i] = choice(self, self.firsts[letter] + i)
        for i in range(count):
            self.fixed_letter, self.fixed_cell = letter, cells[i]
            if self.walks.widest[cells[i]] > 1:
                return False
            if not list_all_choices(self, stretch) or has_matching(self, stretch):
                return False
        return True


cdef u32 rarest_letter(Outlook self, Stretch stretch) noexcept nogil:
    # Of those that are left, which are at least one.
    cdef u32 length = self.walks.length, rarest = 0 if stretch.first else stretch.end, letter
    for letter in range(length):
        if not stretch.first <= letter < stretch.end and (
            size_at(self.walks.tails, length - letter) < size_at(self.walks.tails, length - rarest)
        ):
            rarest = letter
    return rarest


cdef int has_matching(Outlook self, Stretch stretch) except -1 nogil:
    cdef bint matched = True
    cdef u32 letter
    cdef size_t i
    for letter in range(self.walks.length):
        if matched and not stretch.first <= letter < stretch.end:
            self.round += 1
            matched = match(self, letter)
    for i in range(self.choices.size // sizeof(i32)):
        self.claims[choice(self, i)].letter = 0
    return matched


cdef int list_all_choices(Outlook self, Stretch stretch) except -1 nogil:
    # False if there are too many.
    self.choices.size = 0
    return (
        list_choices(self, stretch.head, stretch.first - 1, -1, -1)
        and list_choices(self, stretch.tail, stretch.end, self.walks.length, 1)
    )


cdef inline i32 choice(Outlook self, size_t index) noexcept nogil:
    return (<const i32*>self.choices.data)[index]


cdef int list_choices(Outlook self, i32 cell, i32 letter, i32 stop, i32 step) except -1 nogil:
    # For the letters on one side of the path, from its end cell outwards.
    cdef size_t first = self.choices.size // sizeof(i32), end = first + 1, i
    cdef const i32* steps
    cdef u32 direction
    self.choices.append(&cell, sizeof(i32))
    while letter != stop and end < MOST_CHOICES:
        self.round += 1
        for i in range(first, end):
            cell = choice(self, i)
            steps = steps_at(self.walks, cell)
            for direction in range(8):
                if steps[direction]:
                    add_choice(self, cell + steps[direction], letter)
            if self.walks.widest[cell] > 1:
                add_choice(self, cell, letter)
        spend(self.walks.watch, 1 + 8 * (end - first))
        first, end = end, self.choices.size // sizeof(i32)
        self.firsts[letter], self.ends[letter] = first, end
        letter += step
    return letter == stop


cdef inline int add_choice(Outlook self, i32 cell, u32 letter) except -1 nogil:
    # To keep this simple, a cell that can give several letters is taken to give any, and any number.
    if self.claims[cell].round == self.round or 0 < self.places[cell] <= self.laid:
        return 0
    if (cell == self.fixed_cell) != (<i32>letter == self.fixed_letter):
        return 0
    self.claims[cell].round = self.round
    if self.walks.widest[cell] > 1 or costs_at(self.walks.tails, self.walks.length - letter)[cell]:
        (<i32*>self.choices.extend(sizeof(i32)))[0] = cell
    return 0


cdef int match(Outlook self, u32 letter) except -1 nogil:
    # Gives the letter a cell, and moves other letters to other cells if need be. False if that cannot be.
    cdef Claim* claim
    cdef size_t i
    spend(self.walks.watch, self.ends[letter] - self.firsts[letter])
    for i in range(self.firsts[letter], self.ends[letter]):
        if not self.claims[choice(self, i)].letter or self.walks.widest[choice(self, i)] > 1:
            self.claims[choice(self, i)].letter = letter + 1
            return True
    for i in range(self.firsts[letter], self.ends[letter]):
        claim = self.claims + choice(self, i)
        if claim.round != self.round:
            claim.round = self.round
            if match(self, claim.letter - 1):
                claim.letter = letter + 1
                return True
    return False
