"""A class's terms, in order. A term says: if these cells hold these faces, add this word's points.

Its key has four bits for each cell: 0 if the word does not use it, and otherwise one more than the face's
index in that cell. A cell's *place* says which four bits are its own, from place 0 at the low end.
"""

cimport cython
from libc.string cimport memset

from ..base cimport u16, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..watch cimport spend
from .placements cimport Block, BoardClass, Placements
from .spellings cimport MAX_CELLS

cdef enum:
    RECENT_BITS = 11


cdef struct Recent:
    u64 key, word


@cython.final
cdef class Terms:
    def __cinit__(self):
        self.memory, self.codes, self.recent = Buffer(), Buffer(), Buffer()
        self.recent.extend(sizeof(Recent) << RECENT_BITS)

    cdef int make(self, Placements placements, const u32* places, Buffer scratch) except -1 nogil:
        # `places` has each cell's place in a key.
        cdef size_t count = placements.count, start = 0, size, i
        cdef u64* unsorted = <u64*>scratch.reserve(count * (sizeof(u64) + sizeof(u16)))
        cdef u16* buckets = <u16*>(unsorted + count)
        cdef u64* terms = <u64*>self.memory.reserve(count * sizeof(u64))
        cdef u32* ends = self.ends
        self.items, self.shift = terms, max(4 * <int>placements.board_class.cells - POINT_BITS, 0)
        set_codes(self, placements, places)
        count = list_terms(self, placements, unsorted, buckets)
        memset(ends, 0, sizeof(self.ends))
        for i in range(count):
            ends[buckets[i]] += 1
        for i in range(BUCKETS):
            ends[i], start = start, start + ends[i]
        for i in range(count):
            terms[ends[buckets[i]]] = unsorted[i]
            ends[buckets[i]] += 1
        start = 0
        for i in range(BUCKETS):
            size = ends[i] - start
            sort_keys(terms + start, size, POINT_BITS, scratch)
            spend(placements.watch, 2 * size)
            start += size
        return 0


cdef int set_codes(Terms self, Placements placements, const u32* places) except -1 nogil:
    # For each face and cell: the bits that they put in a key.
    cdef const BoardClass* board_class = placements.board_class
    cdef u64* codes = <u64*>self.codes.reserve(placements.spellings.face_count * MAX_CELLS * sizeof(u64))
    cdef u32 cell, i
    for cell in range(board_class.cells):
        for i in range(board_class.counts[cell]):
            codes[board_class.faces[cell][i] * MAX_CELLS + cell] = <u64>(i + 1) << 4 * places[cell]
    return 0


cdef Py_ssize_t list_terms(Terms self, Placements placements, u64* terms, u16* buckets) except -1 nogil:
    # A word with a letter twice can give one key by two paths. A small table of recent keys drops nearly
    # all such repeats, and one that it misses only makes a bound higher.
    cdef Recent* recent = <Recent*>memset(self.recent.data, 0, self.recent.size)
    cdef const u64* codes[MAX_CELLS]
    cdef const Block* block
    cdef const u64* paths
    cdef const u16* faces
    cdef Recent* last
    cdef size_t count = 0, shift = self.shift, number, word, i, j
    cdef u64 key, path, points, below = (<u64>1 << shift) - 1
    for number in range(placements.blocks.size // sizeof(Block)):
        block = <Block*>placements.blocks.data + number
        paths = <u64*>placements.paths.data + block.first_path
        for word in range(block.first_word, block.first_word + block.word_count):
            faces = placements.spellings.text + (<u32*>placements.words.data)[word]
            points = placements.points[faces[block.length + 1]]
            for j in range(block.length):
                codes[j] = <u64*>self.codes.data + faces[j] * MAX_CELLS
            for i in range(block.path_count):
                key, path = 0, paths[i]
                for j in range(block.length):
                    key, path = key | codes[j][path & 15], path >> 4
                terms[count], buckets[count] = (key & below) << POINT_BITS | points, key >> shift
                last = recent + (key * 0x9E3779B97F4A7C15ULL >> 64 - RECENT_BITS)
                count += (last.key != key) | (last.word != word)
                last[0] = Recent(key, word)
            spend(placements.watch, block.path_count)
    return count
