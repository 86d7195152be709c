"""Opens a bundled list. packing.py has made all the choices, so one pass writes the image."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memcpy, memset

from ..base cimport RADIX, WORD_END, Node, popcount, u8, u32, u64
from ..buffer cimport Buffer
from .image cimport HAS_RANKS, Header, Image, clear_padding, image_size, locate
from .trie cimport built_trie

cdef enum:
    LEVELS = 64


cdef struct Packed:
    # Then come three bytes for each word, an array at a time: how many letters it shares with the word
    # before, how many it adds, and perhaps its rank. Last come the added letters.
    u32 words, ranks, letters, text_size
    u32 alphabet  # a bit for each letter, from 1 for `a`
    u32 level_sizes[LEVELS]


def unpack(data):
    """The trie of a packed list, which is trusted as the package's code is. None if it is cut short."""
    cdef Py_buffer view
    PyObject_GetBuffer(data, &view, PyBUF_SIMPLE)
    try:
        return trie_of(<const Packed*>view.buf) if is_whole(<const Packed*>view.buf, view.len) else None
    finally:
        PyBuffer_Release(&view)


cdef bint is_whole(const Packed* packed, size_t size) noexcept:
    return size >= sizeof(Packed) and (
        size == sizeof(Packed) + 2 * <u64>packed.words + packed.ranks + packed.letters
    )


cdef trie_of(const Packed* packed):
    cdef Header header
    cdef Buffer memory = Buffer()
    cdef u32 depth
    memset(&header, 0, sizeof(Header))
    header.options, header.heads[0] = HAS_RANKS if packed.ranks else 0, RADIX
    header.symbol_count = popcount(packed.alphabet)
    header.word_count, header.text_size = packed.words, packed.text_size
    for depth in range(LEVELS):
        header.node_count += packed.level_sizes[depth]
    memory.reserve(image_size(&header) + LEVELS)  # words are copied at their greatest length
    (<Header*>memory.extend(image_size(&header)))[0] = header
    fill(locate(memory.data), packed)
    return built_trie(memory)


cdef void fill(Image image, const Packed* packed) noexcept nogil:
    # The words come in the order of their digits, so a new node is always the next of its level.
    cdef const u8* shared = <const u8*>(packed + 1)
    cdef const u8* added = shared + packed.words
    cdef const u8* letter = added + packed.words + packed.ranks
    cdef u32[LEVELS + 1] last  # the newest node of each level
    cdef u32[32] bits
    cdef u32 total = 0, at = 0, before = 0, bit, number, node = 0
    cdef size_t depth, length
    cdef Node* nodes = image.nodes
    for number in range(32):
        bits[number] = <u32>2 << popcount(packed.alphabet & ((<u32>1 << number) - 1))
        if packed.alphabet >> number & 1:
            image.symbols[popcount(bits[number] - 1) - 1] = 96 + number
    for depth in range(LEVELS):
        last[depth] = total - 1
        total += packed.level_sizes[depth]
    last[0], last[<int>LEVELS] = 0, total - 1
    nodes[0], image.word_of[0] = Node(0, 1), 0
    for number in range(packed.words):
        length = shared[number] + added[number]
        copy_start(image.text + at, image.text + before, shared[number])
        node = last[shared[number]]
        for depth in range(shared[number], length):
            image.text[at + depth], bit = letter[0], bits[letter[0] & 31]
            letter += 1
            if not nodes[node].mask & bit:  # it is there already if the words differ only in case
                nodes[node].mask |= bit
                last[depth + 1] += 1
                nodes[last[depth + 1]], image.word_of[last[depth + 1]] = Node(0, last[depth + 2] + 1), 0
            node = last[depth + 1]
        nodes[node].mask |= WORD_END
        image.word_of[node], image.order[number] = number, number
        image.starts[number], image.lengths[number], image.text[at + length] = at, length, 10
        before, at = at, at + length + 1
    image.starts[packed.words] = at
    memcpy(image.rarity, added + packed.words, packed.ranks)
    clear_padding(image)


cdef inline void copy_start(char* target, const char* source, size_t size) noexcept nogil:
    # May copy up to 15 bytes more, which is quicker than stopping.
    cdef char[16] held
    cdef size_t at
    for at in range(0, size + 1, 16):
        memcpy(held, source + at, 16)
        memcpy(target + at, held, 16)
