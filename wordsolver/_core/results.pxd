# Results come as tuples by the million. The garbage collector would walk them all, again and again,
# though a tuple of strings and numbers can be part of no cycle.

from cpython.ref cimport Py_INCREF, PyObject

from .base cimport i32

cdef extern from "Python.h":
    """
    /* From Python 3.14 a tuple holds its hash too, which only tuple's own constructor can set up. */
    #define WS_TUPLES_ARE_BARE (Py_Version < 0x030E0000)
    #define ws_allocate(type, size) PyType_GenericAlloc((PyTypeObject *)(type), size)
    """
    const bint WS_TUPLES_ARE_BARE
    object ws_allocate(object kind, Py_ssize_t size)
    void PyObject_GC_UnTrack(void* value)
    object tuple_of "PyTuple_New"(Py_ssize_t size)  # every item must then be given by `set_item`
    int PyTuple_SetItem(object items, Py_ssize_t index, PyObject* item) except -1


cdef inline object untracked(object value):
    PyObject_GC_UnTrack(<void*>value)
    return value


cdef inline object place(i32 row, i32 col):
    return untracked((<object>row, <object>col))


cdef inline int set_item(object items, Py_ssize_t index, object item) except -1:
    Py_INCREF(item)
    return PyTuple_SetItem(items, index, <PyObject*>item)


cdef inline object named_triple(object kind, first, second, third):
    # `kind(first, second, third)`, without a call in Python. `kind` must be a named tuple.
    if not WS_TUPLES_ARE_BARE:
        return untracked(tuple.__new__(kind, (first, second, third)))
    triple = untracked(ws_allocate(kind, 3))
    set_item(triple, 0, first)
    set_item(triple, 1, second)
    set_item(triple, 2, third)
    return triple
