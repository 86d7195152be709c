"""A lexicon as one block of bytes, the same in memory and on disk (docs/compiled-lexicon.md).

The kernels trust an image. Whatever they rely on is therefore checked here, for any image that
did not come straight from the builder.
"""

from libc.math cimport pow
from libc.string cimport memcmp, memcpy, memset

from ..base cimport (
    CHILDREN, MAX_DEPTH, MAX_LETTERS, MAX_WIDTH, RADIX, WORD_END, WORD_MASK, Node, popcount, u8, u16, u32, u64
)
from ..buffer cimport Buffer
from ..watch cimport Watch, spend

from wordsolver.errors import InputError

cdef const char* MAGIC = b"\x89WSLEX\r\n"

cdef enum:
    VERSION = 3  # each version only adds sections to the one before
    UNSUMMED = 24  # the header up to and including the checksum
    SECTIONS = 12
    SLICE = 1 << 16

# For each grade: how many words of a language are at least that common.
cdef u32[LAST_GRADE + 1] GRADE_RANKS


cdef int fill_grade_ranks() except -1:
    # The grades are SCOWL's sizes, and these are its numbers of words. The first row extends the scale.
    cdef int low = 1, high, grade
    cdef double few = 10, many
    for high, many in [
        (10, 4_400), (20, 12_600), (35, 50_000), (40, 57_000), (50, 101_000), (55, 108_000), (60, 123_000),
        (70, 166_000), (80, 344_000), (LAST_GRADE, 658_000),
    ]:
        for grade in range(low, high + 1):
            GRADE_RANKS[grade] = <u32>(few * pow(many / few, <double>(grade - low) / (high - low)) + 0.5)
        low, few = high, many
    return 0


fill_grade_ranks()


cdef u32 rank_for(u8 grade) noexcept nogil:
    return GRADE_RANKS[min(grade, <u8>LAST_GRADE)]


cdef u8 grade_for(u32 rank) noexcept nogil:
    # The first grade that reaches this rank, or else the last.
    cdef u32 grade = 0, power
    for power in reversed(range(7)):  # a binary search with no branch
        grade += <u32>(GRADE_RANKS[min(grade + (1 << power) - 1, <u32>LAST_GRADE)] < rank) << power
    return min(grade, <u32>LAST_GRADE)


def grade_of(u32 rank):
    """The grade, from 1 to 95, of the word that comes at this place when the commonest is first."""
    return grade_for(rank)


def rank_of(u8 grade):
    """How many words of a language have this grade or a lower one."""
    return rank_for(grade)


cdef inline u64 section_size(const Header* header, int section) noexcept nogil:
    cdef u64 nodes = header.node_count, words = header.word_count
    cdef u64[SECTIONS] sizes = [
        4 * <u64>header.symbol_count, 8 * nodes, 4 * nodes, 4 * (words + 1), 4 * words, 2 * words,
        header.text_size, words if header.options & HAS_GRADES else 0, header.label_size,
        4 * words if header.options & HAS_RANKS else 0,
        (words + 7) // 8 if header.options & HAS_UNCAPITALISED else 0,
        4 * (words + 1) if header.options & HAS_DEFINITIONS else 0,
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


cdef u64 whole_size(Image image) noexcept nogil:
    cdef const Header* header = image.header
    cdef u64 more = image.definition_starts[header.word_count] if header.options & HAS_DEFINITIONS else 0
    return image_size(header) + (more + 7) // 8 * 8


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
    image.grades = base + at[7]
    image.label = <char*>(base + at[8])
    image.ranks = <u32*>(base + at[9])
    image.uncapitalised = base + at[10]
    image.definition_starts = <u32*>(base + at[11])
    image.definitions = <char*>(base + at[12])
    return image


cdef void* allot(Buffer memory, const Header* header, u32 definitions_size) except NULL nogil:
    # Makes room for a whole image, and writes its header and its padding. Other bytes stay as they are.
    cdef u64 padded = (<u64>definitions_size + 7) // 8 * 8
    memory.size = 0
    (<Header*>memory.extend(image_size(header) + padded))[0] = header[0]
    cdef Image image = locate(memory.data)
    clear_padding(image)
    if header.options & HAS_DEFINITIONS:
        image.definition_starts[header.word_count] = definitions_size
        memset(image.definitions + definitions_size, 0, padded - definitions_size)
    return memory.data


cdef void clear_padding(Image image) noexcept nogil:
    cdef u64[SECTIONS + 1] offsets
    cdef u64 end
    cdef int i
    section_offsets(image.header, offsets)
    for i in range(SECTIONS):
        for end in range(offsets[i] + section_size(image.header, i), offsets[i + 1]):
            (<u8*>image.header)[end] = 0


cdef u64 checksum(Image image, Watch watch) except? 0 nogil:
    # Fletcher's two sums, which run at the speed of memory. A CRC would double the time to open.
    cdef const u32* values = <const u32*>(<const u8*>image.header + <int>UNSUMMED)
    cdef u64 pairs = (whole_size(image) - UNSUMMED) // 8, done = 0, i
    cdef u64 total = image.header.label_size, weighted = 0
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
    image.header.checksum = checksum(image, watch)
    memcpy(image.header.magic, MAGIC, 8)
    image.header.version = version_for(image.header.options)
    return 0


cdef inline u32 version_for(u32 options) noexcept nogil:
    # Earlier releases can then open every list that needs nothing new.
    return 2 if options < HAS_RANKS else 3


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
    if size < sizeof(Header) or size < image_size(header) or size < whole_size(locate(start)):
        raise InputError("this compiled lexicon is cut short or damaged. Copy or compile it again")
    with nogil:
        image = locate(start)
        sound = (
            size == whole_size(image)
            and header.checksum == checksum(image, watch)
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
        (header.version == version_for(header.options) or is_version_1(header))
        and header.options < 2 * HAS_DEFINITIONS
        and (header.options & HAS_GRADES or not header.options & HAS_RANKS)
        and digits == RADIX
        and header.symbol_count <= codes
        and 0 < header.node_count < WORD_END
        and header.word_count <= WORD_MASK
    )


cdef inline bint is_version_1(const Header* header) noexcept nogil:
    return header.version == 1 and header.options <= KEPT_OPTIONS and not header.label_size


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
    if image.header.options & HAS_DEFINITIONS:
        faulty |= image.definition_starts[0] != 0
        for i in range(count):
            faulty |= image.definition_starts[i] > image.definition_starts[i + 1]
    return not faulty
