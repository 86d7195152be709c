from ..base cimport MAX_WIDTH, Node, u8, u16, u32, u64
from ..buffer cimport Buffer
from ..watch cimport Watch


cdef enum:
    # The options: two that are the caller's to keep, and one for each optional section.
    KEPT_OPTIONS = 3
    HAS_GRADES = 4
    HAS_RANKS = 8
    HAS_UNCAPITALISED = 16
    HAS_DEFINITIONS = 32

    LAST_GRADE = 95


cdef struct Header:
    u8 magic[8]
    u32 version
    u32 label_size
    u64 checksum  # of `label_size`, and of everything after this field
    u32 options
    u32 symbol_count
    u32 node_count
    u32 word_count
    u32 text_size
    u8 heads[MAX_WIDTH]  # how many first digits begin a code of 1, 2, 3 and 4 digits


cdef struct Image:
    Header* header
    u32* symbols  # code points, in the order of their codes
    Node* nodes   # breadth first; the root is node 0
    u32* word_of  # for each node: the word that ends there, or 0
    u32* starts   # for each word, and one more: where it starts in `text`
    u32* order    # for each word: its place in alphabetical order
    u16* lengths  # for each word: its letters
    char* text    # the words as listed, in UTF-8, each with a line end
    u8* grades    # with HAS_GRADES, for each word: its rank on a coarse scale, or 0
    char* label   # UTF-8 that the builder was given to keep
    u32* ranks    # with HAS_RANKS, for each word: its exact rank, or 0
    u8* uncapitalised       # with HAS_UNCAPITALISED, a bit for each word: see `Detail`
    u32* definition_starts  # with HAS_DEFINITIONS, as `starts` is for `text`
    char* definitions       # in UTF-8, with nothing between them


cdef u64 image_size(const Header* header) noexcept nogil  # without the text of the definitions
cdef u64 whole_size(Image image) noexcept nogil
cdef Image locate(void* start) noexcept nogil
cdef void* allot(Buffer memory, const Header* header, u32 definitions_size) except NULL nogil
cdef void clear_padding(Image image) noexcept nogil
cdef int seal(Image image, Watch watch) except -1 nogil
cdef int validate(void* start, size_t size, Watch watch) except -1
cdef u8 grade_for(u32 rank) noexcept nogil
cdef u32 rank_for(u8 grade) noexcept nogil
