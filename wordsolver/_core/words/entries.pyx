"""The first step of building: collect the listed words, and learn which letters they use.

In a dictionary, most of a word repeats the word before it. Each entry notes how much, and no step
of the build reads those bytes again.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_Count
from libc.string cimport memchr, memset

from ..base cimport MAX_LETTERS, u8, u32, u64
from ..buffer cimport Buffer
from ..tally cimport LINE_END, read_point
from ..text cimport PyUnicode_GetLength, PyUnicode_ReadChar
from .details cimport Detail

from wordsolver import feedback
from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_SYMBOLS, MAX_TEXT_BYTES, MAX_WORDS

cdef enum:
    ABSURD_WORD = 16 * MAX_LETTERS  # characters; such words are refused before they are joined
    SPACE = 32
    KNOWN = 4  # beside CAPITAL and LETTER

WORDS_IN_BATCH = 1 << 13

cdef u8[0x110000] KINDS  # by code point, filled in as they are met


@cython.final
cdef class Folder:
    """A `Folding` as the builder uses it, with what to keep of it in the image.

    `label_for(characters)` gives the label of a list that has those characters outside ASCII.
    """

    def __cinit__(self, folding, u32 options, label_for):
        cdef u32 point
        self.folding, self.options, self.label_for = folding, options, label_for
        self.ascii_label = label_for(()).encode()
        for point, letter in enumerate(folding.each(map(chr, range(128)))):
            self.ascii_letters[point] = ord(letter)


@cython.final
@cython.no_gc
cdef class Entries:
    """In a dictionary, entries with the same letters are shown by the commonest, and not by the first."""

    def __cinit__(self, Folder folder not None, bint is_dictionary=False):
        self.is_dictionary = is_dictionary
        self.text, self.records = Buffer.__new__(Buffer), Buffer.__new__(Buffer)
        self.by_character, self.by_letter = Buffer.__new__(Buffer), Buffer.__new__(Buffer)
        self.readings, self.letters = Buffer.__new__(Buffer), Buffer.__new__(Buffer)
        self.restart(folder)

    cdef void restart(self, Folder folder):
        self.folder, self.pieces, self.lines = folder, [], 0
        self.details = self.counts = None
        self.sources, self.foreign = None, None
        self.text.size = self.readings.size = self.letters.size = 0
        self.by_character.size = self.by_letter.size = 0

    def begin(self, name):
        """Say which file the next lines are from, or None, for error messages and for their ranks."""
        self.sources = [*(self.sources or ()), (name, self.lines)]

    cdef int add_words(self, words) except -1:
        # Any strings, as an entry each.
        cdef Py_ssize_t size, batch_size = WORDS_IN_BATCH
        cdef list batch = []
        if isinstance(words, (list, tuple, set, frozenset)) and len(words) > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
        for word in words:
            if not isinstance(word, str):
                raise TypeError(f"a word must be a string, not {type(word).__name__}")
            size = PyUnicode_GetLength(word)
            if size and not (is_visible(word, 0) and is_visible(word, size - 1)):
                word = word.strip()
                size = PyUnicode_GetLength(word)
            if size > ABSURD_WORD:
                self.refuse_long(self.lines + len(batch))
            batch.append(word)
            if len(batch) == batch_size:
                self.add_batch(batch)
                batch = []
                feedback.progress("Reading words", self.lines, None)
        return self.add_batch(batch) if batch else 0

    cdef int add_batch(self, list words) except -1:
        words.append("")
        text = "\n".join(words)
        if PyUnicode_Count(text, "\n", 0, len(text)) >= len(words):
            text = "\n".join([word.replace("\n", " ") for word in words])
        self.add(text)
        return 0

    cpdef add(self, text, bytes details=None, bytes definitions=None, bytes counts=None):
        """Take whole lines, as a string or as well-formed UTF-8, and perhaps a `Detail` and a count for each.

        Most characters fold to one letter whatever is around them, and a table does that in passing.
        Only a text with other characters is folded as a whole, which takes several times as long.
        """
        cdef bytes listed, folded = None
        try:
            listed = text if isinstance(text, bytes) else (<str?>text).encode()
        except UnicodeEncodeError as error:
            place = self.place(self.lines + text.count("\n", 0, error.start))
            raise InputError(f"{place} holds half of a surrogate pair, which is not text") from None
        if self.text.size + len(listed) > MAX_TEXT_BYTES:
            raise LimitError("the word list has more than 1 GiB of text")
        cdef size_t first = self.readings.size // sizeof(Reading), i
        cdef size_t lines = self.split(listed, len(listed), True)
        cdef Reading* readings = <Reading*>self.readings.data
        if self.lines + lines > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
        if not self.fold_characters(first):
            for i in range(first, self.readings.size // sizeof(Reading)):
                slot(self.by_character, readings[i].character)[0] = 0
            self.readings.size = first * sizeof(Reading)
            folded = self.folder.folding.lines(listed.decode() if text is listed else text).encode()
            if folded.count(b"\n") != lines:
                raise ValueError("folding must keep the lines")
            self.split(folded, len(folded), False)
        self.count_letters(first)
        if details:
            self.add_details(details, definitions or b"", lines)
        if counts:
            self.add_counts(counts, lines)
        self.lines += lines
        self.text.append(<const u8*>listed, (<Entry*>self.records.data)[self.lines].start - self.text.size)
        self.pieces.append((self.lines, self.readings.size // sizeof(Reading), folded))
        PyErr_CheckSignals()

    cdef int add_details(self, bytes details, bytes definitions, size_t lines) except -1:
        if <size_t>len(details) != lines * sizeof(Detail):
            raise ValueError("there must be one detail for each line")
        if self.details is None:
            self.details, self.definitions = Buffer(), Buffer()
        cdef size_t size = len(definitions), gap = self.lines * sizeof(Detail) - self.details.size, i
        if self.definitions.size + size > MAX_TEXT_BYTES:
            raise LimitError("the word list has more than 1 GiB of definitions")
        memset(self.details.extend(gap), 0, gap)
        self.details.append(<const u8*>details, len(details))
        cdef Detail* added = <Detail*>self.details.data + self.lines
        for i in range(lines):
            if <u64>added[i].start + added[i].size > size:
                raise ValueError("a definition must lie within the text")
            added[i].start += self.definitions.size
        return self.definitions.append(<const u8*>definitions, size)

    cdef int add_counts(self, bytes counts, size_t lines) except -1:
        if <size_t>len(counts) != lines * sizeof(double):
            raise ValueError("there must be one count for each line")
        if self.details is None:
            self.details, self.definitions = Buffer(), Buffer()
        if self.counts is None:
            self.counts = Buffer()
        cdef size_t gap = self.lines * sizeof(double) - self.counts.size
        memset(self.counts.extend(gap), 0xFF, gap)  # which is a NaN
        return self.counts.append(<const u8*>counts, len(counts))

    cdef size_t split(self, const u8* text, size_t size, bint as_listed) except? 0:
        # Notes what each line shares with the one before, and counts the rest of its characters.
        # Returns the number of lines.
        cdef const u8* line = text
        cdef const u8* before = text
        cdef const u8* end
        cdef const u8* at
        cdef size_t number = self.lines, shared
        cdef Entry* entry
        cdef u32* count
        cdef u32 point
        while True:
            if (number + 1) * sizeof(Entry) > self.records.size:
                self.records.extend(max(self.records.size // 8, 64 * sizeof(Entry)))
            entry = <Entry*>self.records.data + number
            if as_listed:
                entry.start = self.text.size + (line - text)
            end = <const u8*>memchr(line, LINE_END, text + size - line)
            if end == NULL:
                return number - self.lines
            shared = min(<size_t>(end - line), <size_t>(line - before), <size_t>MAX_SHARED)
            shared = first_difference(before, line, shared) if end + 8 <= text + size else 0
            while line[shared] & 0xC0 == 0x80:  # the middle of a character
                shared -= 1
            entry.depth, at = shared, line + shared
            while at < end:
                point = read_point(&at)
                count = slot(self.by_character, point)
                if not count[0]:
                    (<Reading*>self.readings.extend(sizeof(Reading)))[0] = Reading(point, point)
                count[0] += 1
            before, line, number = line, end + 1, number + 1

    cdef bint fold_characters(self, size_t first) except -1:
        # Finds the letter for each reading from `first` on. False if some character has no one letter.
        cdef Reading* readings = <Reading*>self.readings.data
        cdef size_t last = self.readings.size // sizeof(Reading), i
        cdef u32 highest = 0
        for i in range(first, last):
            highest = max(highest, readings[i].character)
            readings[i].letter = self.folder.ascii_letters[readings[i].character & 127]
        if highest < 128:
            return True
        characters = [chr(readings[i].character) for i in range(first, last)]
        self.foreign = self.foreign or set()
        self.foreign.update([character for character in characters if not character.isascii()])
        letters = self.folder.folding.each(characters)
        if letters is None:
            return False
        for i in range(first, last):
            readings[i].letter = ord(letters[i - first])
        return True

    cdef int count_letters(self, size_t first) except -1:
        # Moves the counts of the readings from `first` on to their letters.
        cdef Reading* readings = <Reading*>self.readings.data
        cdef u32* count
        cdef u32* total
        cdef size_t i
        for i in range(first, self.readings.size // sizeof(Reading)):
            count = slot(self.by_character, readings[i].character)
            if readings[i].letter != SPACE:
                total = slot(self.by_letter, readings[i].letter)
                if not total[0]:
                    self.letters.append(&readings[i].letter, sizeof(u32))
                total[0] = min(<u64>total[0] + count[0], <u64>0xFFFFFFFF)
            count[0] = 0
        if self.letters.size // sizeof(u32) > MAX_SYMBOLS:
            raise LimitError(f"the word list has more than {MAX_SYMBOLS:,} distinct symbols")
        return 0

    cdef bytes label(self):
        return self.folder.label_for(self.foreign).encode() if self.foreign else self.folder.ascii_label

    cdef str place(self, size_t line):
        name, start = [source for source in [(None, 0), *(self.sources or ())] if source[1] <= line].pop()
        number = line - start + 1
        return f"{name}, line {number}: the entry" if name else f"word {number} of the list"

    cdef int refuse_long(self, size_t line) except -1:
        raise LimitError(
            f"{self.place(line)} has more than {<int>MAX_LETTERS:,} letters; list one word a line"
        )


cdef u32* grown(Buffer table, u32 point) except NULL nogil:
    cdef size_t more = ((point | 127) + 1) * sizeof(u32) - table.size
    memset(table.extend(more), 0, more)
    return <u32*>table.data + point


cdef int kinds_in(const u8* text, size_t size) except -1 nogil:
    # CAPITAL if the text has one, plus LETTER if it has any letter. The text is well-formed UTF-8.
    cdef const u8* end = text + size
    cdef u32 point
    cdef int kinds = 0
    while text < end:
        point = read_point(&text)
        if not KINDS[point]:
            with gil:
                learn_kind(point)
        kinds |= KINDS[point]
    return kinds & ~KNOWN


cdef int learn_kind(u32 point) except -1:
    cdef object character = chr(point)
    KINDS[point] = KNOWN | LETTER * <bint>character.isalpha() | CAPITAL * (character != character.lower())
    return 0


cdef inline bint is_visible(word, Py_ssize_t index) noexcept:
    # Beyond ASCII, only Python knows.
    return SPACE < PyUnicode_ReadChar(word, index) < 128
