cimport cython


@cython.final
cdef class Candidate:
    cdef readonly int start, end
    cdef public int size
    cdef public double weight_term, change
    cdef public bint measured, scored
