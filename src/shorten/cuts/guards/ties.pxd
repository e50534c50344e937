cimport cython

from shorten.text.phrase cimport Phrase


@cython.final
cdef class Ties:
    cdef readonly list[Phrase] phrases
    cdef readonly list holders

    cpdef tie(self, Phrase holder, Phrase held)
    cpdef bind(self, Phrase phrase, double doubt=*)
    cpdef bind_within(self, Phrase top)
    cpdef bint is_bound(self, Phrase phrase) except -1
    cpdef list[Phrase] holders_of(self, int first, Phrase top)
