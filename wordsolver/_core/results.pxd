# Results come as tuples by the million. The garbage collector would walk them all, again and again,
# though a tuple of strings and numbers can be part of no cycle.

from .base cimport i32

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* value)


cdef inline object untracked(object value):
    PyObject_GC_UnTrack(<void*>value)
    return value


cdef inline object place(i32 row, i32 col):
    return untracked((<object>row, <object>col))
