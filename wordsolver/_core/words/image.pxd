from ..base cimport MAX_WIDTH, Node, u8, u16, u32, u64
from ..watch cimport Watch


cdef enum:
    # The options: two that are the caller's to keep, and one more.
    KEPT_OPTIONS = 3
    HAS_RANKS = 4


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
    u8* rarity    # with HAS_RANKS, for each word: its rank
    char* label   # UTF-8 that the builder was given to keep


cdef u64 image_size(const Header* header) noexcept nogil
cdef Image locate(void* start) noexcept nogil
cdef void clear_padding(Image image) noexcept nogil
cdef int seal(Image image, Watch watch) except -1 nogil
cdef int validate(void* start, size_t size, Watch watch) except -1
