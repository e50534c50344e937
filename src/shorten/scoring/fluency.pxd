cimport cython


@cython.final
cdef class Junctions:
    cdef object _score, _beginning, _nothing
    cdef list _scratch

    cpdef double log_ratio(self, str text, int start, int end) except? -1e300
    cdef double _log_probability(self, str text, int start, int end) except? -1e300
