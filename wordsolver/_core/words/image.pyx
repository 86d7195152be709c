"""A lexicon as one block of bytes, the same in memory and on disk (docs/compiled-lexicon.md).

The kernels trust an image. Whatever they rely on is therefore checked here, for any image that
did not come straight from the builder.
"""

from libc.string cimport memcmp, memcpy

from ..base cimport (
    CHILDREN, MAX_DEPTH, MAX_LETTERS, MAX_WIDTH, RADIX, WORD_END, WORD_MASK, Node, popcount, u8, u16, u32, u64
)
from ..watch cimport Watch, spend

from wordsolver.errors import InputError

cdef const char* MAGIC = b"\x89WSLEX\r\n"

cdef enum:
    VERSION = 2  # version 1 is the same, with no ranks and no label
    UNSUMMED = 24  # the header up to and including the checksum
    SECTIONS = 9
    SLICE = 1 << 16


cdef inline u64 section_size(const Header* header, int section) noexcept nogil:
    cdef u64 nodes = header.node_count, words = header.word_count
    cdef u64[SECTIONS] sizes = [
        4 * <u64>header.symbol_count, 8 * nodes, 4 * nodes, 4 * (words + 1), 4 * words, 2 * words,
        header.text_size, words if header.options & HAS_RANKS else 0, header.label_size,
    ]
    return sizes[section]


cdef inline void section_offsets(const Header* header, u64* offsets) noexcept nogil:
    cdef int i
    offsets[0] = sizeof(Header)
    for i in range(SECTIONS):
        offsets[i + 1] = offsets[i] + (section_size(header, i) + 7) // 8 * 8


cdef u64 image_size(const Header* header) noexcept nogil:
    cdef u64[SECTIONS + 1] offsets
    section_offsets(header, offsets)
    return offsets[<int>SECTIONS]


cdef Image locate(void* start) noexcept nogil:
    cdef u8* base = <u8*>start
    cdef u64[SECTIONS + 1] at
    cdef Image image
    image.header = <Header*>base
    section_offsets(image.header, at)
    image.symbols = <u32*>(base + at[0])
    image.nodes = <Node*>(base + at[1])
    image.word_of = <u32*>(base + at[2])
    image.starts = <u32*>(base + at[3])
    image.order = <u32*>(base + at[4])
    image.lengths = <u16*>(base + at[5])
    image.text = <char*>(base + at[6])
    image.rarity = base + at[7]
    image.label = <char*>(base + at[8])
    return image


cdef void clear_padding(Image image) noexcept nogil:
    cdef u64[SECTIONS + 1] offsets
    cdef u64 end
    cdef int i
    section_offsets(image.header, offsets)
    for i in range(SECTIONS):
        for end in range(offsets[i] + section_size(image.header, i), offsets[i + 1]):
            (<u8*>image.header)[end] = 0


cdef u64 checksum(const Header* header, Watch watch) except? 0 nogil:
    # Fletcher's two sums, which run at the speed of memory. A CRC would double the time to open.
    cdef const u32* values = <const u32*>(<const u8*>header + <int>UNSUMMED)
    cdef u64 pairs = (image_size(header) - UNSUMMED) // 8, done = 0, i
    cdef u64 total = header.label_size, weighted = 0
    while done < pairs:
        for i in range(done, min(done + SLICE, pairs)):
            total += values[2 * i]
            weighted += total
            total += values[2 * i + 1]
            weighted += total
        done += SLICE
        spend(watch, SLICE // 2)
    return weighted + (total << 32)


cdef int seal(Image image, Watch watch) except -1 nogil:
    image.header.checksum = checksum(image.header, watch)
    memcpy(image.header.magic, MAGIC, 8)
    image.header.version = VERSION
    return 0


cdef int validate(void* start, size_t size, Watch watch) except -1:
    cdef const Header* header = <const Header*>start
    cdef Image image
    cdef bint sound
    if size and memcmp(start, MAGIC, min(size, <size_t>8)):
        raise InputError("this is not a compiled lexicon")
    if size >= 12 and (<const u32*>start)[2] > VERSION:
        raise InputError(
            f"this compiled lexicon has format version {(<const u32*>start)[2]}, which is newer than this "
            f"wordsolver reads (up to {<int>VERSION}). Upgrade wordsolver, or compile the word list again"
        )
    if size < sizeof(Header) or size < image_size(header):
        raise InputError("this compiled lexicon is cut short or damaged. Copy or compile it again")
    with nogil:
        image = locate(start)
        sound = (
            size == image_size(header)
            and header.checksum == checksum(header, watch)
            and header_is_sound(image)
            and trie_is_sound(image, watch)
            and words_are_sound(image)
        )
    if not sound:
        raise InputError("this compiled lexicon is damaged. Copy or compile it again")
    return 0


cdef bint header_is_sound(Image image) noexcept nogil:
    cdef const Header* header = image.header
    cdef u32 digits = 0, codes = 0, i
    for i in range(MAX_WIDTH):
        digits += header.heads[i]
        codes = codes * RADIX + header.heads[MAX_WIDTH - 1 - i]
    for i in range(header.symbol_count):
        if image.symbols[i] > 0x10FFFF:
            return False
    return (
        (header.version == VERSION or (header.version == 1 and header.options <= 3 and not header.label_size))
        and header.options <= KEPT_OPTIONS | HAS_RANKS
        and digits == RADIX
        and header.symbol_count <= codes
        and 0 < header.node_count < WORD_END
        and header.word_count <= WORD_MASK
    )


cdef int trie_is_sound(Image image, Watch watch) except -1 nogil:
    # The nodes form one tree in breadth-first order, of bounded depth, and every leaf ends a word.
    cdef u64 next_child = 1, level_end = 1
    cdef u32 count = image.header.node_count, words = image.header.word_count, depth = 0, i
    cdef bint faulty = image.nodes[0].mask >> 31
    cdef Node node
    for i in range(count):
        if i == level_end:
            depth += 1
            level_end = next_child
        if i % SLICE == 0:
            spend(watch, SLICE)
        node = image.nodes[i]
        faulty |= (node.first != next_child) | (i >= next_child) | (node.mask & 1)
        faulty |= (node.mask == 0) & (i > 0)
        faulty |= (node.mask >> 31) & (image.word_of[i] >= words)
        next_child += popcount(node.mask & CHILDREN)
    return not faulty and next_child == count and depth <= MAX_DEPTH


cdef bint words_are_sound(Image image) noexcept nogil:
    cdef u32 count = image.header.word_count, i
    cdef bint faulty = image.starts[0] != 0 or image.starts[count] != image.header.text_size
    for i in range(count):
        faulty |= (image.starts[i] >= image.starts[i + 1]) | (image.order[i] >= count)
        faulty |= (image.lengths[i] == 0) | (image.lengths[i] > MAX_LETTERS)
    return not faulty
