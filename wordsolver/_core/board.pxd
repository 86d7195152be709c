cimport cython

from .base cimport bounded, i32, i64, u8, u16, u32
from .buffer cimport Buffer
from .words.trie cimport Trie, descend


cdef enum Reading:
    HOLE    # nothing that any word could use
    PLAIN   # one letter of one digit
    LONG    # more digits than that: several letters, or a rare one
    EITHER  # its own letters, or those of its `other` face
    WILD    # any one letter


cdef struct LetterValue:
    u32 letter  # 0 ends a table
    u32 value


cdef struct Kind:
    # What all the cells with one content spell, and what they are worth.
    const u32* letters
    u32 count
    u8 reading
    u8 head                    # the first digit
    u8 letter_times, word_times
    i64 worth                  # of `letters`, with the letter bonus
    const Kind* other          # the same tile with its next face up, or NULL
    const LetterValue* values  # for a wildcard that is worth the letter it stands for, or NULL
    u8 starts, ends            # it can only be a word's first cell, or its last
    u8 gem
    u8 bonus                   # it has a gem, or a bonus or a value of its own that counts
    u8 special                 # a bonus or a wildcard: a path can gain or lose by taking it


@cython.final
cdef class Palette:
    cdef Kind* kinds
    cdef u32 count
    cdef Buffer memory


cdef struct Board:
    const u8* numbers  # each cell's kind, row by row
    bint wide          # they take two bytes each
    const Kind* kinds
    u32 kind_count
    i32 rows, cols, size
    bint diagonals, wrap
    i32 steps[16][8]   # for each `edge_of`: the distance to the neighbour in each direction, or 0


@cython.final
cdef class PackedGrid:
    cdef Board board
    cdef Palette palette
    cdef bytes numbers


cdef int describe(
    Board* board, i32 rows, i32 cols, bytes numbers, Palette palette, bint diagonals, bint wrap
) except -1
cdef void set_shape(Board* board, i32 rows, i32 cols, bint diagonals, bint wrap) noexcept nogil


# The directions are numbered as in the public order: E, W, S, N, SE, SW, NE, NW.

cdef inline i32 row_step(u32 direction) noexcept nogil:
    return <i32>(0x00220211 >> (4 * direction) & 3) - 1


cdef inline i32 col_step(u32 direction) noexcept nogil:
    return <i32>(0x02021102 >> (4 * direction) & 3) - 1


cdef inline u32 opposite(u32 direction) noexcept nogil:
    return 0x45672301 >> (4 * direction) & 7


cdef inline u32 edge_of(const Board* board, i32 row, i32 col) noexcept nogil:
    # A bit for each side of the board that the cell touches.
    return (row == 0) | (row == board.rows - 1) << 1 | (col == 0) << 2 | (col == board.cols - 1) << 3


cdef inline const i32* steps_from(const Board* board, i32 cell) noexcept nogil:
    return board.steps[edge_of(board, cell // board.cols, cell % board.cols)]


cdef inline u32 number_at(const Board* board, i32 cell) noexcept nogil:
    if board.wide:
        return (<const u16*>board.numbers)[bounded(cell, board.size)]
    return board.numbers[bounded(cell, board.size)]


cdef inline const Kind* kind_at(const Board* board, i32 cell) noexcept nogil:
    return board.kinds + bounded(number_at(board, cell), board.kind_count)


cdef inline i64 worth_as(const Kind* kind, u32 letter) noexcept nogil:
    # What a wildcard is worth when it stands for the letter.
    cdef const LetterValue* entry = kind.values
    if entry == NULL:
        return kind.worth
    while entry.letter and entry.letter != letter:
        entry += 1
    return <i64>entry.value * kind.letter_times


cdef inline u32 enter(Trie trie, u32 node, const Kind* kind) noexcept nogil:
    # The node that all of a cell's letters lead to, or 0.
    cdef u32 i
    if not kind.count:
        return 0
    for i in range(kind.count):
        node = descend(trie, node, kind.letters[i])
        if not node:
            break
    return node
