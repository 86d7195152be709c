cimport cython

from ..base cimport popcount, u8, u32, u64
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch
from ..words.trie cimport Trie

cdef enum:
    MAX_CELLS = 64  # a set of cells is one u64
    MAX_PARTS = 4


cdef struct Shape:
    u64 cells
    u64 falling, rising  # the diagonal steps each way, by the top left cell of their square


cdef struct Trail:
    # One path of one word.
    Shape shape
    u32 word
    u32 path  # where its cells start in `Pieces.paths`
    u8 first, last


cdef struct Piece:
    # What may be an answer: a word, or a phrase of trails end to end. With no parts, it is an unused cell.
    Shape shape
    float cost
    u32 parts[MAX_PARTS]
    u8 part_count
    u8 is_spangram


cdef struct Costs:
    # Of a word: as a theme word, as the spangram, and as a part of a phrase.
    float theme, spangram, part


@cython.final
cdef class Seen:
    cdef Buffer slots
    cdef size_t mask

    cdef int reset(self, size_t most) except -1 nogil
    cdef bint add(self, u64 key) noexcept nogil  # whether it is new


@cython.final
cdef class Pieces:
    cdef Trie trie
    cdef Watch watch
    cdef const Board* board
    cdef Buffer costs, trails, paths, pieces
    cdef u64 playable, top, bottom, left, right
    cdef float crossing, diagonal, two_words, phrase_limit
    cdef float[MAX_PARTS + 1] phrase
    cdef u8[MAX_CELLS] path
    cdef size_t[MAX_CELLS + 1] starts
    cdef Buffer parts

    cdef int walk(self, u32 node, int cell, Shape shape, int length) except -1 nogil
    cdef int sort_parts(self) except -1 nogil
    cdef int offer_all(self, float unused) except -1 nogil
    cdef int extend(self, Piece phrase, int last) except -1 nogil
    cdef int offer(self, Piece piece, float cost, bint is_spangram) except -1 nogil
    cdef bint spans(self, u64 cells) noexcept nogil
    cdef bint strands_cells(self, u64 cells) noexcept nogil
    cdef u64 around(self, u64 cells) noexcept nogil
    cdef tuple unpack(self, const Piece* piece)


cdef inline int crossings(Shape one, Shape other) noexcept nogil:
    return popcount(one.falling & other.rising | one.rising & other.falling)


cdef inline Shape joined(Shape one, Shape other) noexcept nogil:
    return Shape(one.cells | other.cells, one.falling | other.falling, one.rising | other.rising)


cdef inline u64 mixed(u64 key) noexcept nogil:
    key = (key ^ key >> 31) * 0x9E3779B97F4A7C15ULL
    return (key ^ key >> 29) * 0xBF58476D1CE4E5B9ULL


cdef u64 sort_key(float cost, size_t index) noexcept nogil
