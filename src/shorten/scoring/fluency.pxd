cimport cython

from shorten.text.keys cimport with_char


@cython.final
cdef class Junctions:
    cdef object _score, _beginning, _nothing
    cdef list _states
    cdef unsigned long long[::1] _keys
    cdef double[::1] _values

    cpdef double log_ratio(self, str text, int start, int end) except? -1e300
    cdef double _log_probability(self, str text, int start, int end) except? -1e300
