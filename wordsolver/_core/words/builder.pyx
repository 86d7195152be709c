"""The second half of building: from entries to an image.

The trie grows a level at a time, as a radix sort does. The entries that share a prefix lie
together as one group, which is one node; sorting a group by its next digit splits it into that
node's children. So the nodes come out breadth first, with no pointer tree on the way.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.string cimport memcpy, memset

from ..base cimport CHILDREN, WORD_END, Node, popcount, u8, u32, u64
from ..buffer cimport Buffer, sort_keys
from .code cimport Code, decode, make_code
from .entries cimport Entries, Entry
from .image cimport Header, Image, image_size, locate, seal
from .trie cimport Edge, letters_below
from ..watch cimport Watch, spend

cdef enum:
    SMALL_GROUP = 24
    SLICE = 1 << 16


cdef struct Item:
    u32 entry
    u32 start  # of its digits


def build(Entries entries, u32 options):
    """The image of a list of entries, which is used up."""
    return Builder(entries).build(options)


@cython.final
cdef class Builder:
    cdef Entries entries
    cdef Watch watch
    cdef Buffer digits
    cdef Buffer items     # the entries that go on past this level, group by group
    cdef Buffer keys      # each item's digit at this level
    cdef Buffer groups    # where each group of this level ends
    cdef Buffer children  # the same for the next level
    cdef Buffer nodes
    cdef Buffer entry_of  # for each node: the entry that ends there
    cdef Buffer spare
    cdef Header header

    def __cinit__(self, Entries entries):
        self.entries, self.watch = entries, Watch()
        self.items, self.keys, self.groups, self.children = Buffer(), Buffer(), Buffer(), Buffer()
        self.nodes, self.entry_of, self.spare = Buffer(), Buffer(), Buffer()

    cdef bytes build(self, u32 options):
        self.digits = self.entries.to_digits(self.watch)
        with nogil:
            self.grow()
        self.header.options = options
        self.header.symbol_count = len(self.entries.symbols)
        self.header.heads = self.entries.heads
        cdef size_t size = image_size(&self.header), done = 0
        data = PyBytes_FromStringAndSize(NULL, size)
        cdef char* start = PyBytes_AsString(data)
        while done < size:
            memset(start + done, 0, min(<size_t>SLICE, size - done))
            done += SLICE
            spend(self.watch, SLICE // 4)
        (<Header*>start)[0] = self.header
        cdef Image image = locate(start)
        for number, point in enumerate(self.entries.symbols):
            image.symbols[<u32>number] = point
        with nogil:
            self.write_words(image)
            self.write_nodes(image)
            self.write_ranks(image)
            seal(image, self.watch)
        return data

    cdef int grow(self) except -1 nogil:
        cdef u32 count = self.entries.count, depth = 0, at = 0, i
        cdef Item* items = <Item*>self.items.extend(count * sizeof(Item))
        cdef u8* keys = <u8*>self.keys.extend(count)
        cdef const u8* digits = self.digits.data
        cdef const Entry* records = <const Entry*>self.entries.records.data
        for i in range(count):
            items[i] = Item(i, at)
            at += records[i].letters
            while digits[at]:
                at += 1
            at += 1
            spend(self.watch, 2)
        self.header.node_count = 1
        self.groups.append(&count, sizeof(u32))
        while self.groups.size:
            # A loop of its own, so that the cache misses overlap.
            for i in range(count):
                keys[i] = digits[items[i].start + depth]
                if i % SLICE == 0:
                    spend(self.watch, SLICE)
            count = self.add_level(items, keys, count)
            self.groups.size = 0
            self.groups.append(self.children.data, self.children.size)
            depth += 1
        self.digits.release()
        self.items.release()
        self.spare.release()
        return 0

    cdef u32 add_level(self, Item* items, u8* keys, u32 count) except? 0 nogil:
        # Makes a node of each group. Returns how many items are left, now in their children's groups.
        cdef u32 group_count = self.groups.size // sizeof(u32), at = 0, left = 0, made = 0
        cdef u32 group, end, mask
        cdef Node* nodes = <Node*>self.nodes.extend(group_count * sizeof(Node))
        cdef u32* entry_of = <u32*>self.entry_of.extend(group_count * sizeof(u32))
        self.children.size = 0
        cdef u32* children = <u32*>self.children.reserve((count + 1) * sizeof(u32))
        for group in range(group_count):
            end = (<u32*>self.groups.data)[group]
            spend(self.watch, end - at + 2)
            if end - at > 1:
                self.sort_group(items + at, keys + at, end - at)
            mask = 0
            if at < end and keys[at] == 0:
                mask = WORD_END
                entry_of[group] = items[at].entry
                while at < end and keys[at] == 0:
                    self.merge_entry(entry_of[group], items[at].entry)
                    at += 1
            nodes[group].first = self.header.node_count + made
            while at < end:
                made += (~mask >> keys[at]) & 1
                mask |= <u32>1 << keys[at]
                items[left] = items[at]
                left += 1
                at += 1
                children[made - 1] = left
            nodes[group].mask = mask
        self.header.node_count += made
        self.children.size = made * sizeof(u32)
        return left

    cdef inline void merge_entry(self, u32 first, u32 other) noexcept nogil:
        # Entries with the same letters are one word: in the place of the first,
        # and spelled like the first that has no punctuation.
        cdef Entry* word = <Entry*>self.entries.records.data + first
        cdef const Entry* entry = <Entry*>self.entries.records.data + other
        if other == first:
            word.kept = True
            self.header.word_count += 1
            self.header.text_size += word.size
        elif word.punctuated and not entry.punctuated:
            self.header.text_size += entry.size - word.size
            word.start, word.size, word.punctuated = entry.start, entry.size, False

    cdef inline int sort_group(self, Item* items, u8* keys, u32 count) except -1 nogil:
        # Stable, so that equal entries stay in list order.
        cdef u32[32] places
        cdef u32 i = 1, j, key, total = 0
        cdef Item item
        cdef Item* copy
        while i < count and keys[i - 1] <= keys[i]:
            i += 1
        if i == count:
            return 0
        if count <= SMALL_GROUP:
            for i in range(i, count):
                item, key, j = items[i], keys[i], i
                while j and keys[j - 1] > key:
                    items[j], keys[j] = items[j - 1], keys[j - 1]
                    j -= 1
                items[j], keys[j] = item, key
            return 0
        copy = <Item*>self.spare.reserve(count * sizeof(Item))
        memcpy(copy, items, count * sizeof(Item))
        memset(places, 0, sizeof(places))
        for i in range(count):
            places[keys[i]] += 1
        for key in range(32):
            places[key], total = total, total + places[key]
        for i in range(count):
            items[places[keys[i]]] = copy[i]
            places[keys[i]] += 1
        total = 0
        for key in range(32):
            memset(keys + total, key, places[key] - total)
            total = places[key]
        return 0

    cdef int write_words(self, Image image) except -1 nogil:
        cdef Entry* entry
        cdef u32 word = 0, at = 0, i
        for i in range(self.entries.count):
            entry = <Entry*>self.entries.records.data + i
            if entry.kept:
                memcpy(image.text + at, self.entries.text.data + entry.start, entry.size)
                at += entry.size
                image.starts[word + 1], image.lengths[word] = at, entry.letters
                entry.start = word  # for write_nodes
                word += 1
            spend(self.watch, 4)
        return 0

    cdef int write_nodes(self, Image image) except -1 nogil:
        cdef const Entry* records = <const Entry*>self.entries.records.data
        cdef u32 node
        for node in range(self.header.node_count):
            image.nodes[node] = (<Node*>self.nodes.data)[node]
            if image.nodes[node].mask & WORD_END:
                image.word_of[node] = records[(<u32*>self.entry_of.data)[node]].start
            spend(self.watch, 2)
        return 0

    cdef int write_ranks(self, Image image) except -1 nogil:
        # Depth first, taking each node's letters in code point order.
        cdef Code code = make_code(image.header.heads)
        cdef u32 rank = 0, node = 0, count, i
        cdef Node at
        cdef Edge edge
        cdef u64* pushed
        self.groups.size = 0  # the stack: a letter's code point, negated, above its node
        while True:
            at = image.nodes[node]
            if at.mask & WORD_END:
                image.ranks[image.word_of[node]] = rank
                rank += 1
            spend(self.watch, 4)
            if popcount(at.mask & CHILDREN) == 1 and at.mask & ((<u32>2 << image.header.heads[0]) - 1):
                node = at.first
                continue
            if at.mask & CHILDREN:
                self.children.size = 0
                letters_below(image.nodes, &code, node, self.children)
                count = self.children.size // sizeof(Edge)
                pushed = <u64*>self.groups.extend(count * sizeof(u64))
                for i in range(count):
                    edge = (<Edge*>self.children.data)[i]
                    pushed[i] = <u64>~image.symbols[decode(&code, edge.letter)] << 32 | edge.node
                sort_keys(pushed, count, 0, self.spare)
            if not self.groups.size:
                return 0
            self.groups.size -= sizeof(u64)
            node = <u32>(<u64*>(self.groups.data + self.groups.size))[0]
