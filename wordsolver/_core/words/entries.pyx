"""The first half of building: collect the listed words, choose a code, and spell them in digits."""

cimport cython
from libc.string cimport memchr, memset

from ..base cimport DIGIT_BITS, DIGIT_MASK, MAX_LETTERS, MAX_WIDTH, RADIX, WORD_END, u8, u32, u64
from ..buffer cimport Buffer
from .code cimport Code, encode, make_code
from ..watch cimport Watch, spend

from wordsolver.errors import LimitError
from wordsolver.limits import MAX_SYMBOLS, MAX_TEXT_BYTES, MAX_WORDS

cdef enum:
    LINE_END = 10
    SKIPPED = 32


cdef inline u32 read_point(const u8** cursor) noexcept nogil:
    # The text comes from Python's own encoder, so it is well formed.
    cdef const u8* at = cursor[0]
    cdef u32 point = at[0], size = 1, i
    if point >= 0x80:
        size = 2 + (point >= 0xE0) + (point >= 0xF0)
        point &= 0x7F >> size
        for i in range(1, size):
            point = point << 6 | at[i] & 0x3F
    cursor[0] = at + size
    return point


@cython.final
cdef class Entries:
    def __cinit__(self):
        self.records, self.text, self.folded = Buffer(), Buffer(), Buffer()
        self.tally, self.seen = Buffer(), Buffer()
        self.tally.zeros(128 * sizeof(u32))

    def add(self, str spelled, str folded):
        """Take whole lines, as listed and as folded, where a space marks a skipped character.

        Lines without letters are dropped. Returns the index of a line that is too long, or None.
        """
        cdef bytes spelled_bytes = spelled.encode(), folded_bytes = folded.encode()
        cdef Py_ssize_t lines = spelled_bytes.count(b"\n"), line
        if lines != folded_bytes.count(b"\n"):
            raise ValueError("the two texts must have the same lines")
        if self.text.size + len(spelled_bytes) > MAX_TEXT_BYTES:
            raise LimitError("the word list has more than 1 GiB of text")
        cdef const u8* source = folded_bytes
        cdef const u8* before
        cdef u32 at = self.text.size, point, letters
        cdef Entry entry = Entry(0, 0, 0, 0, 0)
        self.text.append(<const u8*>spelled_bytes, len(spelled_bytes))
        cdef Entry* records = <Entry*>self.records.reserve(lines * sizeof(Entry))
        cdef u8* out = <u8*>self.folded.reserve(len(folded_bytes))
        for line in range(lines):
            entry.start, entry.punctuated, letters = at, False, 0
            at = <u8*>memchr(self.text.data + at, LINE_END, self.text.size - at) - self.text.data + 1
            while source[0] != LINE_END:
                before = source
                point = read_point(&source)
                if point == SKIPPED:
                    entry.punctuated = True
                    continue
                if point >= self.tally.size // sizeof(u32) or not (<u32*>self.tally.data)[point]:
                    self.note_letter(point)
                (<u32*>self.tally.data)[point] += 1
                letters += 1
                out[0] = before[0]
                out += 1
                while point >= 0x80 and before + 1 < source:
                    before += 1
                    out[0] = before[0]
                    out += 1
            source += 1
            if letters > MAX_LETTERS:
                return line
            if letters:
                entry.size, entry.letters = at - entry.start, letters
                records[0] = entry
                records += 1
                out[0] = LINE_END
                out += 1
        self.folded.size = out - self.folded.data
        self.records.size = <u8*>records - self.records.data
        self.count = self.records.size // sizeof(Entry)
        if self.count > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
        if self.seen.size // sizeof(u32) > MAX_SYMBOLS:
            raise LimitError(f"the word list has more than {MAX_SYMBOLS:,} distinct symbols")
        return None

    cdef int note_letter(self, u32 point) except -1 nogil:
        cdef size_t needed = (point + 1) * sizeof(u32), missing
        if needed > self.tally.size:
            missing = needed - self.tally.size
            memset(self.tally.extend(missing), 0, missing)
        return self.seen.append(&point, sizeof(u32))

    cdef Buffer to_digits(self, Watch watch):
        # Sets `symbols` and `heads`, and returns each entry's digits, ended by 0.
        cdef u32* table = <u32*>self.tally.data
        cdef const u32* seen = <const u32*>self.seen.data
        cdef u32 packed, i, _
        counts = {seen[i]: table[seen[i]] for i in range(self.seen.size // sizeof(u32))}
        self.symbols = sorted(sorted(counts), key=counts.get, reverse=True)  # ties by code point
        cdef u64 size = self.count + choose_heads([counts[point] for point in self.symbols], self.heads)
        if size >= WORD_END:
            raise LimitError("the word list has too many letters for one trie")
        cdef Code code = make_code(self.heads)
        for i, point in enumerate(self.symbols):
            table[<u32>point] = encode(&code, i)  # the tally has served, and now maps letters to codes

        cdef Buffer digits = Buffer()
        cdef u8* out = <u8*>digits.extend(size)
        cdef const u8* source = self.folded.data
        with nogil:
            for _ in range(self.count):
                while source[0] != LINE_END:
                    packed = table[read_point(&source)]
                    while packed:
                        out[0] = packed & DIGIT_MASK
                        out += 1
                        packed >>= DIGIT_BITS
                source += 1
                out[0] = 0
                out += 1
                spend(watch, 16)
        self.folded.release()
        return digits


cdef u64 choose_heads(list counts, u8* heads) except? 0:
    # Shares the first digits among the four widths so that the list takes the fewest digits,
    # and returns how many that is. `counts` are the letters' frequencies, falling.
    cdef u32 letters = len(counts), one, two, three, four, i
    cdef Buffer sums = Buffer()
    cdef u64* rarer = <u64*>sums.zeros((letters + 1) * sizeof(u64))  # occurrences of letters i and up
    cdef u64 cost, best = <u64>-1
    cdef u32[MAX_WIDTH] reach
    for i in reversed(range(letters)):
        rarer[i] = rarer[i + 1] + <u64>counts[i]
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
