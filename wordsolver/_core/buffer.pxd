cimport cython

from .base cimport u8, u64


@cython.final
cdef class Buffer:
    # Growable bytes that can be used without the GIL. Growing moves `data`.
    cdef u8* data
    cdef size_t size
    cdef size_t capacity

    cdef void* reserve(self, size_t extra) except NULL nogil  # room past `size`, which stays as it is
    cdef void* extend(self, size_t extra) except NULL nogil   # the same, and adds to `size`
    cdef void* zeros(self, size_t size) except NULL nogil     # replaces the content
    cdef int append(self, const void* source, size_t size) except -1 nogil
    cdef void release(self) noexcept nogil


cdef int sort_keys(u64* keys, size_t count, int low_bits, Buffer spare) except -1 nogil
