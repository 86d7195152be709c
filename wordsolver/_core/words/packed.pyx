"""Opens a bundled list. packing.py has made all the choices, so one pass writes the image."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memcpy, memset

from ..base cimport RADIX, WORD_END, Node, popcount, u8, u32, u64
from ..buffer cimport Buffer
from ..tally cimport LINE_END
from .image cimport HAS_GRADES, Header, Image, clear_padding, image_size, locate
from .trie cimport built_trie

cdef enum:
    LEVELS = 64
    BATCH = 128  # words
    LAST = 128   # beside a letter's depth: its word ends here


cdef struct Packed:
    # Then come three bytes for each word, an array at a time: how many letters it shares with the word
    # before, how many it adds, and perhaps its rank. Last come the added letters, and LEVELS zeros.
    u32 words, ranks, letters, text_size
    u32 alphabet  # a bit for each letter, from 1 for `a`
    u32 level_sizes[LEVELS]


cdef struct Growth:
    u32 newest[LEVELS + 1]  # the last node so far of each level
    u32 bits[32]            # each letter's, in a node's mask
    u32 words


def unpack(data, letters=None):
    """The trie of a packed list, which is trusted as the package's code is. None if it is cut short.

    Given ASCII `letters`, it has only the words that can be made of them, each used at most as often as
    it is given. The alphabet is still the whole list's.
    """
    cdef Py_buffer view
    cdef Buffer part
    PyObject_GetBuffer(data, &view, PyBUF_SIMPLE)
    try:
        if not is_whole(<const Packed*>view.buf, view.len):
            return None
        if letters is None:
            return trie_of(<const Packed*>view.buf)
        part = narrowed(<const Packed*>view.buf, letters)
        return trie_of(<const Packed*>part.data)
    finally:
        PyBuffer_Release(&view)


cdef bint is_whole(const Packed* packed, size_t size) noexcept:
    return size >= sizeof(Packed) and (
        size == sizeof(Packed) + 2 * <u64>packed.words + packed.ranks + packed.letters + LEVELS
    )


cdef Buffer narrowed(const Packed* packed, str stock):
    # The packed form of those words that can be made from the stock of letters.
    cdef const u8* shared = <const u8*>(packed + 1)
    cdef const u8* added = shared + packed.words
    cdef const u8* letters = added + packed.words + packed.ranks
    cdef Packer packer = Packer()
    cdef u8[LEVELS] spelling
    cdef size_t[32] left  # of each letter, once `spelling` has taken its own
    cdef size_t word, length, good = 0  # how many of the latest word's first letters were in stock
    memset(left, 0, sizeof(left))
    for letter in stock.encode("ascii"):
        left[<u8>letter & 31] += 1
    for word in range(packed.words):
        if shared[word] <= good:
            while good > shared[word]:
                good -= 1
                left[spelling[good] & 31] += 1
            length = good + added[word]
            while good < length and left[letters[good - shared[word]] & 31]:
                spelling[good] = letters[good - shared[word]]
                left[spelling[good] & 31] -= 1
                good += 1
            if good == length:
                packer.add(spelling, length)
                if packed.ranks:
                    packer.ranks.append(added + packed.words + word, 1)
        letters += added[word]
    return packer.finish(packed.alphabet)


@cython.final
@cython.internal
cdef class Packer:
    # Writes the form that packing.py does, a word at a time.
    cdef Packed header
    cdef Buffer shared, added, ranks, letters
    cdef u8[LEVELS] before  # the last word, and then a zero

    def __cinit__(self):
        self.shared, self.added, self.ranks, self.letters = Buffer(), Buffer(), Buffer(), Buffer()
        self.header.level_sizes[0] = 1

    cdef int add(self, const u8* word, size_t length) except -1:
        # The words are in order, so this one differs from the last before it ends, whatever its case.
        cdef size_t kept = 0, depth
        while word[kept] == self.before[kept]:
            kept += 1
        depth = kept
        while word[depth] & 31 == self.before[depth] & 31:
            depth += 1
        for depth in range(depth, length):
            self.header.level_sizes[depth + 1] += 1
        (<u8*>self.shared.extend(1))[0], (<u8*>self.added.extend(1))[0] = kept, length - kept
        self.letters.append(word + kept, length - kept)
        self.header.text_size += length + 1
        memcpy(self.before, word, length)
        self.before[length] = 0
        return 0

    cdef Buffer finish(self, u32 alphabet):
        cdef Buffer packed = Buffer(), array
        self.header.words, self.header.ranks = self.shared.size, self.ranks.size
        self.header.letters, self.header.alphabet = self.letters.size, alphabet
        packed.append(&self.header, sizeof(Packed))
        for array in (self.shared, self.added, self.ranks, self.letters):
            packed.append(array.data, array.size)
        memset(packed.extend(LEVELS), 0, LEVELS)
        return packed


cdef trie_of(const Packed* packed):
    cdef Header header
    cdef Buffer memory = Buffer()
    cdef u32 depth
    memset(&header, 0, sizeof(Header))
    header.options, header.heads[0] = HAS_GRADES if packed.ranks else 0, RADIX
    header.symbol_count = popcount(packed.alphabet)
    header.word_count, header.text_size = packed.words, packed.text_size
    for depth in range(LEVELS):
        header.node_count += packed.level_sizes[depth]
    memory.reserve(image_size(&header) + LEVELS)  # words are copied at their greatest length
    (<Header*>memory.extend(image_size(&header)))[0] = header
    fill(locate(memory.data), packed)
    return built_trie(memory)


cdef void fill(Image image, const Packed* packed) noexcept nogil:
    # A loop over each word's letters would be mispredicted once a word. So a batch of words is written
    # out with copies of a fixed size, and then one loop takes all of the batch's letters.
    cdef const u8* shared = <const u8*>(packed + 1)
    cdef const u8* added = shared + packed.words
    cdef const u8* letters = added + packed.words + packed.ranks
    cdef u8[(BATCH + 1) * LEVELS] depths
    cdef u8[2 * LEVELS] ramp
    cdef Growth growth
    cdef size_t at = 0, before = 0, count = 0, kept, new, word
    for at in range(2 * LEVELS):
        ramp[at] = at
    start_growth(&growth, image, packed)
    at = 0
    for word in range(packed.words):
        kept, new = shared[word], added[word]
        copy_over(image.text + at, image.text + before, kept)
        copy_over(image.text + at + kept, letters + count, new)
        copy_over(depths + count, ramp + kept, new)
        count += new
        depths[count - 1] = kept + new - 1 | LAST
        image.text[at + kept + new] = LINE_END
        image.starts[word], image.lengths[word], image.order[word] = at, kept + new, word
        before, at = at, at + kept + new + 1
        if (word + 1) % BATCH == 0 or word + 1 == packed.words:
            grow(&growth, image, letters, depths, count)
            letters += count
            count = 0
    image.starts[packed.words] = at
    memcpy(image.grades, added + packed.words, packed.ranks)
    clear_padding(image)


cdef void start_growth(Growth* growth, Image image, const Packed* packed) noexcept nogil:
    cdef u32 total = 0, letter, digit = 0, depth
    for letter in range(32):
        if packed.alphabet >> letter & 1:
            image.symbols[digit] = ord("a") - 1 + letter
            digit += 1
        growth.bits[letter] = <u32>1 << digit
    for depth in range(LEVELS):
        total += packed.level_sizes[depth]
        growth.newest[depth + 1] = total - 1
    growth.newest[0] = growth.words = 0
    image.nodes[0], image.word_of[0] = Node(0, 1), 0


cdef void grow(Growth* growth, Image image, const u8* letters, const u8* depths, size_t count) noexcept nogil:
    # The words come in the order of their digits, so a new node is always the next of its level.
    cdef u32 words = growth.words, bit, ends, node
    cdef u32* newest
    cdef Node* parent
    cdef size_t i
    for i in range(count):
        newest, bit, ends = growth.newest + depths[i] % LAST, growth.bits[letters[i] & 31], depths[i] // LAST
        parent = image.nodes + newest[0]
        if parent.mask & bit:  # an earlier word has this letter here in another case, and so this goes on
            continue
        parent.mask |= bit
        node = newest[1] = newest[1] + 1
        image.nodes[node], image.word_of[node] = Node(ends * WORD_END, newest[2] + 1), ends * words
        words += ends
    growth.words = words


cdef inline void copy_over(void* target, const void* source, size_t size) noexcept nogil:
    # May copy up to 16 bytes more, which is quicker than stopping.
    cdef char[16] held
    cdef size_t at = 0
    while at <= size:
        memcpy(held, <const char*>source + at, 16)
        memcpy(<char*>target + at, held, 16)
        at += 16
