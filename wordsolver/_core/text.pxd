# Reading Python's strings in place, with only the stable ABI.

from cpython.exc cimport PyErr_Clear

from .base cimport u8, u32

cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size)
    u32* PyUnicode_AsUCS4(object text, u32* points, Py_ssize_t room, bint with_nul) except NULL
    Py_ssize_t PyUnicode_GetLength(object text)
    u32 PyUnicode_ReadChar(object text, Py_ssize_t index)
    str PyUnicode_FromObject(object text)


cdef inline const u8* ascii_of(object text, Py_ssize_t* size) noexcept:
    # A string's own bytes, which end in NUL, or NULL if it is not ASCII.
    cdef const char* data = PyUnicode_AsUTF8AndSize(text, size)
    if data == NULL:
        PyErr_Clear()  # half of a surrogate pair
    return <const u8*>data if data != NULL and size[0] == PyUnicode_GetLength(text) else NULL
