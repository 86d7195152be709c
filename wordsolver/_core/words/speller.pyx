"""The second step of building: choose a code for the letters, and spell the entries in its digits.

Each digit that an entry does not share with the one before becomes an edge, in the level of its
depth. The edges of a sorted list are already its trie. Any other list repeats some, and the builder
merges those.
"""

cimport cython
from libc.stdlib cimport free, realloc

from ..base cimport (
    DIGIT_BITS, DIGIT_MASK, MAX_LETTERS, MAX_WIDTH, RADIX, WORD_END, expect_use, u8, u16, u32, u64
)
from ..buffer cimport Buffer, sort_keys
from ..tally cimport LINE_END, read_point
from ..watch cimport Watch, spend
from .code cimport Code, encode, make_code
from .entries cimport MAX_SHARED, PUNCTUATED, Entries, Entry, Reading, slot

from wordsolver.errors import LimitError


cdef struct Progress:
    u16 depth
    u16 letters  # as in an Entry


@cython.final
@cython.no_gc
cdef class Speller:
    def __cinit__(self, Entries entries, Watch watch):
        self.entries, self.watch, self.levels = entries, watch, Buffer.__new__(Buffer)
        self.levels.reserve(16 * sizeof(Level))

    def __dealloc__(self):
        if self.levels is not None:
            self.release()

    cdef int spell(self) except -1:
        cdef Entries entries = self.entries
        cdef const Reading* readings = <const Reading*>entries.readings.data
        cdef size_t first = 0, last, reading = 0, readings_end
        cdef const u8* text
        self.choose_code()
        for last in range(self.levels.size // sizeof(Level)):
            (<Level*>self.levels.data)[last].count = 0
        self.depth = 0
        cdef Level* root = self.make_room(0)
        root.edges[0], root.count = 0, 1
        for last, readings_end, folded in entries.pieces:
            for reading in range(reading, readings_end):
                slot(entries.by_character, readings[reading].character)[0] = (
                    slot(entries.by_letter, readings[reading].letter)[0]
                )
            text = entries.text.data
            if folded is not None:
                text = <bytes>folded
            if last - first < 1000:  # too few to be worth handing the GIL over
                self.spell_lines(text, first, last, folded is None)
            else:
                with nogil:
                    self.spell_lines(text, first, last, folded is None)
            first, reading = last, readings_end
        entries.pieces = None
        return 0

    cdef int choose_code(self) except -1:
        # Puts the letters in the order of their codes, and their codes in place of their counts.
        cdef u32* letters = <u32*>self.entries.letters.data
        cdef u32* table = <u32*>self.entries.by_letter.data
        cdef u32 count = self.entries.letters.size // sizeof(u32), i
        cdef Buffer memory = Buffer.__new__(Buffer)
        cdef u64* keys = <u64*>memory.extend((count + 1) * sizeof(u64))
        for i in range(count):
            keys[i] = <u64>(~table[letters[i]] if count > RADIX else 0) << 32 | letters[i]
        sort_keys(keys, count, 0, self.levels)  # whose spare room is of no other use yet
        keys[count] = 0
        for i in reversed(range(count)):
            letters[i] = <u32>keys[i]
            keys[i] = keys[i + 1] + table[letters[i]]
        if choose_heads(keys, count, self.heads) >= WORD_END:
            raise LimitError("the word list has too many letters for one trie")
        cdef Code code = make_code(self.heads)
        for i in range(count):
            table[letters[i]] = encode(&code, i)
        return 0

    cdef int spell_lines(self, const u8* text, size_t first, size_t last, bint as_listed) except -1 nogil:
        # `text` is the whole list as it was listed, or just these lines as they were folded.
        cdef Entry* records = <Entry*>self.entries.records.data
        cdef const u32* codes = <const u32*>self.entries.by_character.data
        cdef Level* levels = <Level*>self.levels.data
        cdef Progress[MAX_SHARED + 2] after  # each number of bytes of the line before
        cdef const u8* line = text + records[first].start if as_listed else text
        cdef const u8* at
        cdef u32 depth, letters, code, parent
        cdef size_t number
        after[0] = Progress(0, 0)
        for number in range(first, last):
            at = line + records[number].depth
            depth, letters = after[at - line].depth, after[at - line].letters
            parent = levels[depth].count - 1
            while at[0] != LINE_END:
                code = codes[read_point(&at)]
                letters = letters + 1 if code else letters | PUNCTUATED
                if letters & ~PUNCTUATED > MAX_LETTERS:
                    with gil:
                        self.entries.refuse_long(number)
                while code:
                    depth += 1
                    if depth > self.depth or levels[depth].count == levels[depth].room:
                        levels = self.make_room(depth) - depth
                    levels[depth].edges[levels[depth].count] = parent << DIGIT_BITS | code & DIGIT_MASK
                    parent = levels[depth].count
                    levels[depth].count += 1
                    code >>= DIGIT_BITS
                after[min(at - line, MAX_SHARED + 1)] = Progress(depth, letters)
            records[number].edge, records[number].depth, records[number].letters = parent, depth, letters
            spend(self.watch, at - line + 2)
            line = at + 1
        return 0

    cdef Level* make_room(self, u32 depth) except NULL nogil:
        # For one more edge. An entry has at most one in a level.
        if depth * sizeof(Level) == self.levels.size:
            (<Level*>self.levels.extend(sizeof(Level)))[0] = Level(NULL, 0, 0)
        self.depth = max(self.depth, depth)
        cdef Level* level = <Level*>self.levels.data + depth
        if level.count < level.room:
            return level
        cdef size_t room = max(min(2 * <size_t>level.room, self.entries.lines), <size_t>64)
        cdef void* moved = realloc(level.edges, room * sizeof(u32))
        if moved == NULL:
            with gil:
                raise MemoryError
        level.edges, level.room = <u32*>moved, room
        expect_use(moved, room * sizeof(u32))
        return level

    cdef void release(self) noexcept nogil:
        cdef size_t depth
        for depth in range(self.levels.size // sizeof(Level)):
            free((<Level*>self.levels.data)[depth].edges)
        self.levels.size = 0


cdef u64 choose_heads(const u64* rarer, u32 letters, u8* heads) noexcept:
    # Shares the first digits among the four widths so that the list takes the fewest digits, and
    # returns how many that is. `rarer[i]` counts the occurrences of the letters from i on.
    cdef u32 one, two, three, four, i
    cdef u64 cost, best = <u64>-1
    cdef u32[MAX_WIDTH] reach
    for one in reversed(range(RADIX + 1)):
        for two in reversed(range(RADIX + 1 - one)):
            for three in reversed(range(RADIX + 1 - one - two)):
                four = RADIX - one - two - three
                reach[0] = one
                reach[1] = reach[0] + two * RADIX
                reach[2] = reach[1] + three * RADIX * RADIX
                reach[3] = reach[2] + four * RADIX * RADIX * RADIX
                cost = rarer[0]
                for i in range(MAX_WIDTH - 1):
                    cost += rarer[min(reach[i], letters)]
                if reach[3] >= letters and cost < best:
                    best = cost
                    heads[0], heads[1], heads[2], heads[3] = one, two, three, four
        if best == rarer[0]:
            break
    return best
