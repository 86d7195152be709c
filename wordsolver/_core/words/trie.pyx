"""The immutable trie that every search walks: a view of an image, and look-ups of single words."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.unicode cimport PyUnicode_DecodeUTF8

from ..base cimport CHILDREN, DIGIT_BITS, Node, child_of, lowest_bit, popcount, u16, u32
from ..buffer cimport Buffer
from ..text cimport PyUnicode_GetLength, PyUnicode_ReadChar
from ..watch cimport Watch
from .code cimport Code, encode, make_code
from .details cimport Detail, detail_in, rank_in
from .image cimport HAS_DEFINITIONS, HAS_GRADES, KEPT_OPTIONS, locate, seal, validate, whole_size


@cython.final
@cython.no_gc
cdef class Trie:
    """Opens an image that was stored, in any buffer: bytes, or a mapped file."""

    def __init__(self, data):
        if self.size or self.view.buf:
            raise TypeError("a trie cannot be changed")
        PyObject_GetBuffer(data, &self.view, PyBUF_SIMPLE)
        validate(self.view.buf, self.view.len, Watch())
        self.read_image(self.view.buf)

    cdef int read_image(self, void* start) except -1:
        cdef u32 i, letter, code
        cdef u16 longest = 0
        self.image = locate(start)
        self.size = whole_size(self.image)
        self.code = make_code(self.image.header.heads)
        self.node_count = self.image.header.node_count
        self.word_count = self.image.header.word_count
        self.codes = {}
        for i in range(self.image.header.symbol_count):
            letter, code = self.image.symbols[i], encode(&self.code, i)
            if letter < 256:
                self.latin1_codes[letter] = code
            else:
                self.codes[letter] = code
        cdef const u16* lengths = self.image.lengths
        for i in range(self.word_count):
            longest = max(longest, lengths[i])
        self.longest = longest
        return 0

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    @property
    def options(self):
        """The two bits that the builder was given to keep."""
        return self.image.header.options & KEPT_OPTIONS

    @property
    def version(self):
        return self.image.header.version

    @property
    def has_ranks(self):
        return self.image.header.options & HAS_GRADES != 0

    @property
    def has_definitions(self):
        return self.image.header.options & HAS_DEFINITIONS != 0

    @property
    def label(self):
        """The text that the builder was given to keep."""
        return PyUnicode_DecodeUTF8(self.image.label, self.image.header.label_size, "replace")

    @property
    def alphabet(self):
        """The letters that have codes, in their order. A part of a list keeps those of the whole list."""
        cdef u32 i
        return [chr(self.image.symbols[i]) for i in range(self.image.header.symbol_count)]

    @property
    def repeats(self):
        """A word's number for each time that it was listed again. A stored image does not have these."""
        cdef size_t count = 0 if self.repeated is None else self.repeated.size // sizeof(u32), i
        return [(<const u32*>self.repeated.data)[i] for i in range(count)]

    def read(self, size_t start, size_t size):
        """A part of the image, as it is to be stored."""
        if not self.image.header.version:  # few images are ever stored, so the checksum waits until now
            seal(self.image, Watch())
        start = min(start, self.size)
        return (<char*>self.image.header)[start:start + min(size, self.size - start)]

    def find(self, letters):
        """The number of the word with these letters, or None."""
        cdef u32 node = self.node_for(letters)
        return word_at(self, node) if ends_word(self, node) else None

    def has_prefix(self, letters):
        return self.node_for(letters) != 0 if letters else self.word_count != 0

    cdef u32 code_of(self, u32 letter) except? 0:
        # 0 for a letter that no word has.
        return self.latin1_codes[letter] if letter < 256 else self.codes.get(letter, 0)

    cdef u32 node_for(self, letters) except? 0:
        # The node that the letters lead to, or 0.
        cdef u32 node = 0, code
        cdef Py_ssize_t i
        for i in range(PyUnicode_GetLength(letters)):
            code = self.code_of(PyUnicode_ReadChar(letters, i))
            node = descend(self, node, code) if code else 0
            if not node:
                break
        return node

    cpdef str spelling(self, u32 word):
        if word >= self.word_count:
            raise IndexError(word)
        cdef u32 start = self.image.starts[word]
        return PyUnicode_DecodeUTF8(
            self.image.text + start, self.image.starts[word + 1] - start - 1, "replace"
        )

    def lines(self, u32 first, u32 last):
        """The words from `first` up to `last`, each with its line end."""
        if not first <= last <= self.word_count:
            raise IndexError(last)
        cdef u32 start = self.image.starts[first]
        return PyUnicode_DecodeUTF8(self.image.text + start, self.image.starts[last] - start, "replace")

    def grades(self, u32 first, u32 last):
        """The grades of the words from `first` up to `last`, or None if the list has no ranks."""
        if not first <= last <= self.word_count:
            raise IndexError(last)
        return self.image.grades[first:last] if self.image.header.options & HAS_GRADES else None

    def rank(self, letters):
        """The rank of the word with these letters, or None."""
        cdef u32 node = self.node_for(letters)
        cdef u32 rank = rank_in(&self.image, word_at(self, node)) if ends_word(self, node) else 0
        return rank if rank else None

    def definition(self, letters):
        """The definition of the word with these letters, or None."""
        cdef u32 node = self.node_for(letters)
        if not ends_word(self, node):
            return None
        cdef Detail detail = detail_in(&self.image, word_at(self, node))
        return PyUnicode_DecodeUTF8(self.image.definitions + detail.start, detail.size, "replace") or None

    cdef const u32* parent_table(self) except NULL:
        # Made on first use, under the GIL: only the searches that prune need it.
        cdef Buffer table
        cdef u32* parents
        cdef u32 node, child
        cdef Node at
        if self.parents is None:
            table = Buffer()
            parents = <u32*>table.zeros(self.node_count * sizeof(u32))
            for node in range(self.node_count):
                at = self.image.nodes[node]
                for child in range(at.first, at.first + popcount(at.mask & CHILDREN)):
                    parents[child] = node
            self.parents = table
        return <const u32*>self.parents.data


cdef Trie built_trie(Buffer memory):
    # Takes over an image that was just written, and so needs no checks. Its version is still 0.
    cdef Trie trie = Trie.__new__(Trie)
    trie.memory = memory
    trie.read_image(memory.data)
    return trie


cdef int letters_below(const Node* nodes, const Code* code, u32 node, Buffer edges) except -1 nogil:
    # Appends an Edge for each whole letter that can follow the node.
    return add_edges(nodes, code, node, 0, 0, 0, edges)


cdef int add_edges(
    const Node* nodes, const Code* code, u32 node, u32 begun, u32 depth, u32 width, Buffer edges
) except -1 nogil:
    cdef u32 digits = nodes[node].mask & CHILDREN, digit, letter, child
    while digits:
        digit = lowest_bit(digits)
        digits &= digits - 1
        letter = begun | digit << (DIGIT_BITS * depth)
        child = child_of(nodes[node], digit)
        if depth == 0:
            width = code.widths[digit]
        if depth + 1 < width:
            add_edges(nodes, code, child, letter, depth + 1, width, edges)
        else:
            (<Edge*>edges.extend(sizeof(Edge)))[0] = Edge(letter, child)
    return 0
