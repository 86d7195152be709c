cimport cython


@cython.final
cdef class Cells:
    cdef readonly Py_ssize_t rows, cols
    cdef readonly tuple kinds
    cdef readonly bytes numbers


cdef class HasCells:
    cdef readonly Cells _cells


cpdef Cells plain_cells(value)
