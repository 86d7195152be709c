"""A list's words as the faces that spell them, one face to a cell.

Where a Q may be read as Q or as QU, a word has several spellings. Counting each only raises a bound.
"""

cimport cython

from ..base cimport u16, u32
from ..board cimport Kind, Palette, enter
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from ..words.trie cimport Trie, ends_word


@cython.final
cdef class Spellings:
    """Those that fit so many cells. The faces are the palette's first `face_count` kinds.

    `frequencies` says how often each face is used, plus one so that none is zero.
    """

    def __cinit__(
        self, Trie trie not None, Palette palette not None, u32 face_count, u32 cells, Watch watch not None
    ):
        cdef u16[MAX_CELLS + 2] spelling
        if face_count > min(palette.count, <u32>END) or not 0 < cells <= MAX_CELLS:
            raise ValueError("the faces do not fit the palette, or the cells a proof")
        self.cells, self.face_count = cells, face_count
        self.text_memory, self.start_memory = Buffer(), Buffer()
        with nogil:
            spell_on(self, trie, palette.kinds, 0, spelling, 0, 0, cells, watch)
        self.text, self.starts = <u16*>self.text_memory.data, <u32*>self.start_memory.data
        self.count = self.start_memory.size // sizeof(u32)
        self.frequencies = count_faces(self)

    def sample(self, size_t most):
        """Up to so many spellings, evenly spread, each as a list of faces."""
        cdef size_t i, at
        spellings = []
        for i in range(min(most, self.count)):
            at = self.starts[i * self.count // min(most, self.count)]
            spellings.append(faces := [])
            while self.text[at] != END:
                faces.append(self.text[at])
                at += 1
        return spellings


cdef list count_faces(Spellings self):
    cdef Buffer memory = Buffer()
    cdef size_t* counts = <size_t*>memory.zeros(self.face_count * sizeof(size_t))
    cdef size_t at, i
    for i in range(self.count):
        at = self.starts[i]
        while self.text[at] != END:
            counts[self.text[at]] += 1
            at += 1
    return [counts[i] + 1 for i in range(self.face_count)]


cdef int spell_on(
    Spellings self, Trie trie, const Kind* kinds, u32 node, u16* spelling, u32 size, u32 letters, u32 cells,
    Watch watch,
) except -1 nogil:
    cdef u32 start = self.text_memory.size // sizeof(u16), digits = trie.image.nodes[node].mask, face, child
    cdef const Kind* kind
    if size and ends_word(trie, node):
        spelling[size], spelling[size + 1] = END, letters
        self.start_memory.append(&start, sizeof(u32))
        self.text_memory.append(spelling, (size + 2) * sizeof(u16))
    for face in range(self.face_count if size < cells else 0):
        kind = kinds + face
        while kind:
            child = enter(trie, node, kind) if digits >> kind.head & 1 else 0
            if child:
                spelling[size] = face
                spell_on(self, trie, kinds, child, spelling, size + 1, letters + kind.count, cells, watch)
            kind = kind.other
    return spend(watch, self.face_count // 4 + 1)
