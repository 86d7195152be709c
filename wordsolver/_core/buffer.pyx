"""Memory that frees itself and raises MemoryError, and the one sort that the core needs."""

cimport cython
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from .base cimport expect_use, highest_bit, lowest_bit, u8, u32, u64

cdef enum:
    FEW_KEYS = 32
    WIDEST_DIGIT = 12  # bits

cdef u64 NOTHING = 0  # what a buffer without capacity points to: in C, even NULL + 0 is undefined


@cython.final
cdef class Buffer:
    def __cinit__(self):
        self.release()

    def __dealloc__(self):
        self.release()

    cdef void* reserve(self, size_t extra) except NULL nogil:
        cdef size_t capacity
        cdef void* moved
        if extra > self.capacity - self.size:
            capacity = max(self.size + extra, self.capacity + self.capacity // 2, <size_t>64)
            moved = realloc(self.data if self.capacity else NULL, capacity)
            if moved == NULL:
                with gil:
                    raise MemoryError
            self.data, self.capacity = <u8*>moved, capacity
            expect_use(moved, capacity)
        return self.data + self.size

    cdef void* extend(self, size_t extra) except NULL nogil:
        cdef void* end = self.reserve(extra)
        self.size += extra
        return end

    cdef void* zeros(self, size_t size) except NULL nogil:
        # calloc, since a large block then costs only the pages that are touched.
        self.release()
        cdef size_t capacity = max(size, <size_t>1)
        cdef void* block = calloc(capacity, 1)
        if block == NULL:
            with gil:
                raise MemoryError
        self.data, self.size, self.capacity = <u8*>block, size, capacity
        return self.data

    cdef int append(self, const void* source, size_t size) except -1 nogil:
        if size:
            memcpy(self.extend(size), source, size)
        return 0

    cdef void release(self) noexcept nogil:
        if self.capacity:
            free(self.data)
        self.data, self.size, self.capacity = <u8*>&NOTHING, 0, 0


cdef int sort_keys(u64* keys, size_t count, int low_bits, Buffer spare) except -1 nogil:
    # Stable. The keys' `low_bits` ride along uncompared.
    cdef size_t[1 << WIDEST_DIGIT] places
    cdef size_t i, j, total, values
    cdef u64 key, varying = 0
    cdef u64* source = keys
    cdef u64* target
    cdef u32 shift, width, passes
    if count <= FEW_KEYS:
        for i in range(1, count):
            key, j = keys[i], i
            while j and keys[j - 1] >> low_bits > key >> low_bits:
                keys[j] = keys[j - 1]
                j -= 1
            keys[j] = key
        return 0
    # A radix sort that passes over the bits in which all the keys agree.
    target = <u64*>spare.reserve(count * sizeof(u64))
    for i in range(count):
        varying |= keys[i] ^ keys[0]
    varying = varying >> low_bits << low_bits
    width = min(max(highest_bit(count), <u32>8), <u32>WIDEST_DIGIT)  # more keys pay for a larger table
    while varying:
        shift = lowest_bit(varying)
        passes = (highest_bit(varying) - shift) // width + 1
        values = <size_t>2 << (highest_bit(varying) - shift) // passes
        varying &= ~(<u64>(values - 1) << shift)
        memset(places, 0, values * sizeof(size_t))
        for i in range(count):
            places[source[i] >> shift & values - 1] += 1
        total = 0
        for i in range(values):
            places[i], total = total, total + places[i]
        for i in range(count):
            key = source[i]
            j = places[key >> shift & values - 1]
            target[j], places[key >> shift & values - 1] = key, j + 1
        source, target = target, source
    if source != keys:
        memcpy(keys, source, count * sizeof(u64))
    return 0
