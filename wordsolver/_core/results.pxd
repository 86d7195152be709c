# Results come as tuples by the million. The garbage collector would walk them all, again and again,
# though a tuple of strings and numbers can be part of no cycle.

from cpython.ref cimport Py_INCREF

from .base cimport i32

cdef extern from "Python.h":
    """
    #define ws_tuple_as(type, arguments) \
      ((newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new))((PyTypeObject *)(type), arguments, NULL)
    """
    void PyObject_GC_UnTrack(void* value)
    object tuple_of "PyTuple_New"(Py_ssize_t size)  # every item must then be given by `set_item`
    int PyTuple_SetItem(object items, Py_ssize_t index, object item) except -1
    object ws_tuple_as(object kind, tuple arguments)


cdef inline object untracked(object value):
    PyObject_GC_UnTrack(<void*>value)
    return value


cdef inline object place(i32 row, i32 col):
    return untracked((<object>row, <object>col))


cdef inline int set_item(object items, Py_ssize_t index, object item) except -1:
    Py_INCREF(item)
    return PyTuple_SetItem(items, index, item)


cdef inline object named_tuple(type kind, tuple fields):
    # `tuple.__new__(kind, fields)`, without a call in Python. `kind` must be a subclass of tuple.
    return untracked(ws_tuple_as(kind, (fields,)))
