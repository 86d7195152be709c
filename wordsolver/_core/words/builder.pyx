"""The second half of building: from entries to an image.

The trie grows a level at a time, with no pointer tree and no sorting. Every entry stands at a node
of the level, and sets the bit for its next digit in that node's mask. The masks alone then tell the
numbers of all the children, and every entry steps down to its own and sets its bit there.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.string cimport memcpy, memset

from ..base cimport (
    CHILDREN, DIGIT_MASK, WORD_END, Node, child_of, expect_use, lowest_bit, popcount, u8, u32, u64
)
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from .code cimport Code, decode, make_code
from .entries cimport Entries, Entry, Item
from .image cimport HAS_RANKS, Header, Image, image_size, locate, seal
from .trie cimport Edge, letters_below

cdef enum:
    SLICE = 1 << 12


def build(Entries entries, u32 options, bytes label):
    """The image of a list of entries, which is used up."""
    return Builder(entries).build(options, label)


@cython.final
cdef class Builder:
    cdef Entries entries
    cdef Watch watch
    cdef Buffer nodes
    cdef Buffer owners  # for each node of this level that ends a word: the first entry to end there
    cdef Header header

    def __cinit__(self, Entries entries):
        self.entries, self.watch = entries, Watch()
        self.nodes, self.owners = Buffer(), Buffer()

    cdef bytes build(self, u32 options, bytes label):
        self.entries.spell(self.watch)
        cdef bint in_order = self.entries.is_alphabetical(self.watch)
        cdef u32 word
        with nogil:
            self.grow()
            self.measure_words()
        self.header.options = options | (HAS_RANKS if self.entries.ranks.size else 0)
        self.header.label_size = len(label)
        self.header.symbol_count = len(self.entries.symbols)
        self.header.heads = self.entries.heads
        cdef size_t size = image_size(&self.header)
        data = PyBytes_FromStringAndSize(NULL, size)
        cdef char* start = PyBytes_AsString(data)
        expect_use(start, size)
        (<Header*>start)[0] = self.header
        cdef Image image = locate(start)
        memset(image.symbols, 0, <char*>image.nodes - <char*>image.symbols)
        for number, letter in enumerate(self.entries.symbols):
            image.symbols[<u32>number] = ord(letter)
        with nogil:
            self.write_nodes(image)
            # Only now, so that the rest can take the memory that the nodes gave back.
            self.clear(<char*>image.word_of, start + size)
            self.write_words(image)
        memcpy(image.label, <const char*>label, len(label))
        if in_order:
            for word in range(self.header.word_count):
                image.order[word] = word
        else:
            write_order(image, self.watch)
        with nogil:
            seal(image, self.watch)
        return data

    cdef int grow(self) except -1 nogil:
        cdef u32 count = self.entries.count, depth = 0, first = 0, last = 1, total = 1, number
        cdef const Item* items = <const Item*>self.entries.items.data
        cdef Node* nodes = self.add_nodes(1)
        for number in range(count):
            nodes[0].mask |= <u32>1 << self.entries.digits.data[items[number].start]
            spend(self.watch, 1)
        while first < last:
            for number in range(first, last):
                nodes[number].first = total
                total += popcount(nodes[number].mask & CHILDREN)
            nodes = self.add_nodes(total - last)
            count = self.step_down(nodes, count, depth, first, last)
            first, last, depth = last, total, depth + 1
        self.header.node_count = total
        self.entries.digits.release()
        self.entries.items.release()
        return 0

    cdef Node* add_nodes(self, u32 count) except NULL nogil:
        # With a spare one after them, which an item that has ended may step onto.
        memset(self.nodes.reserve((count + 1) * sizeof(Node)), 0, (count + 1) * sizeof(Node))
        self.nodes.size += count * sizeof(Node)
        return <Node*>self.nodes.data

    cdef u32 step_down(self, Node* nodes, u32 count, u32 depth, u32 first, u32 last) except? 0 nogil:
        # Returns how many items go on. The others have reached their ends.
        cdef Item* items = <Item*>self.entries.items.data
        cdef const u8* digits = self.entries.digits.data + depth
        cdef u32* owners = <u32*>self.owners.reserve((last - first) * sizeof(u32))
        cdef Item[SLICE] ended
        cdef size_t left = 0, done = 0, ends, i
        cdef u32 start, node, child, digit, entry
        while done < count:
            ends = 0
            for i in range(done, min(done + SLICE, count)):
                start, node, digit = items[i].start, items[i].node, digits[items[i].start]
                child = child_of(nodes[node], digit)
                nodes[child].mask |= <u32>(digit != 0) << (digits[start + 1] & DIGIT_MASK) & CHILDREN
                ended[ends].start, ended[ends].node = start, node
                items[left].start, items[left].node = start, child
                left += digit != 0
                ends += digit == 0
            for i in range(ends):
                memcpy(&entry, digits + ended[i].start + 1, 4)
                self.end_entry(entry, ended[i].node, owners + ended[i].node - first)
            spend(self.watch, min(count, <u32>SLICE))
            done += SLICE
        return left

    cdef inline void end_entry(self, u32 number, u32 end, u32* owner) noexcept nogil:
        # Entries with the same letters arrive in list order, and are one word: in the place of the
        # first, and spelled like the first that has no punctuation. Its rank is their least known one.
        cdef Entry* entry = <Entry*>self.entries.records.data + number
        cdef Node* node = <Node*>self.nodes.data + end
        cdef Entry* word
        if not node.mask & WORD_END:
            node.mask |= WORD_END
            entry.node, owner[0] = end, number
            return
        word = <Entry*>self.entries.records.data + owner[0]
        word.rank = min(<u8>(word.rank - 1), <u8>(entry.rank - 1)) + 1
        if word.punctuated and not entry.punctuated:
            word.start, word.size, word.punctuated = entry.start, entry.size, False

    cdef void measure_words(self) noexcept nogil:
        cdef const Entry* records = <const Entry*>self.entries.records.data
        cdef u32 words = 0, size = 0, i
        for i in range(self.entries.count):
            words += records[i].node != 0
            size += records[i].size if records[i].node else 0
        self.header.word_count, self.header.text_size = words, size

    cdef int write_nodes(self, Image image) except -1 nogil:
        cdef const Node* nodes = <const Node*>self.nodes.data
        cdef size_t count = self.header.node_count, done = 0
        while done < count:
            memcpy(image.nodes + done, nodes + done, min(count - done, <size_t>SLICE) * sizeof(Node))
            spend(self.watch, SLICE)
            done += SLICE
        self.nodes.release()
        return 0

    cdef int clear(self, char* start, char* end) except -1 nogil:
        while start < end:
            memset(start, 0, min(end - start, <Py_ssize_t>SLICE))
            start += min(end - start, <Py_ssize_t>SLICE)
            spend(self.watch, SLICE // 4)
        return 0

    cdef int write_words(self, Image image) except -1 nogil:
        cdef const Entry* records = <const Entry*>self.entries.records.data
        cdef const u8* text = self.entries.text.data
        cdef u32 word = 0, at = 0, copied = 0, source = 0, i
        for i in range(self.entries.count):
            if records[i].node:
                # Most spellings follow one another, and are copied as one.
                if records[i].start != source + at - copied or at - copied > SLICE:
                    memcpy(image.text + copied, text + source, at - copied)
                    source, copied = records[i].start, at
                at += records[i].size
                image.starts[word + 1], image.lengths[word] = at, records[i].letters
                image.word_of[records[i].node] = word
                if self.header.options & HAS_RANKS:
                    image.rarity[word] = records[i].rank
                word += 1
            spend(self.watch, 4)
        if word:
            memcpy(image.text + copied, text + source, at - copied)
        return 0


cdef int write_order(Image image, Watch watch) except -1:
    # Depth first, taking each node's letters in code point order.
    cdef Code code = make_code(image.header.heads)
    cdef Buffer stack = Buffer(), edges = Buffer(), spare = Buffer()
    cdef u32 singles = min(image.header.heads[0], image.header.symbol_count), rank = 0, node = 0
    cdef u32 escapes = CHILDREN & ~((<u32>2 << singles) - 1), digits, digit, places, count, i
    cdef u8[32] place_of, digit_at  # the one-digit letters, the last in the alphabet first
    cdef u64* pushed
    cdef Edge edge
    cdef Node at
    for digit in range(1, singles + 1):
        count = 0
        for i in range(singles):
            count += image.symbols[i] > image.symbols[digit - 1]
        place_of[digit], digit_at[count] = count, digit
    with nogil:
        while True:
            at = image.nodes[node]
            digits = at.mask & CHILDREN
            if at.mask & WORD_END:
                image.order[image.word_of[node]] = rank
                rank += 1
            spend(watch, 4)
            if digits & escapes:
                edges.size = 0
                letters_below(image.nodes, &code, node, edges)
                count = edges.size // sizeof(Edge)
                pushed = <u64*>stack.extend(count * sizeof(u64))
                for i in range(count):
                    edge = (<Edge*>edges.data)[i]
                    pushed[i] = <u64>~image.symbols[decode(&code, edge.letter)] << 32 | edge.node
                sort_keys(pushed, count, 0, spare)
            elif popcount(digits) == 1:
                node = at.first
                continue
            elif digits:
                count, places = popcount(digits), 0
                pushed = <u64*>stack.extend(count * sizeof(u64))
                while digits:
                    places |= <u32>1 << place_of[lowest_bit(digits)]
                    digits &= digits - 1
                for i in range(count):
                    pushed[i] = child_of(at, digit_at[lowest_bit(places)])
                    places &= places - 1
            if not stack.size:
                return 0
            stack.size -= sizeof(u64)
            node = <u32>(<u64*>(stack.data + stack.size))[0]
