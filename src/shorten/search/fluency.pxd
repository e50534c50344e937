cimport cython

from shorten.search.candidates cimport Candidate
from shorten.search.draft cimport Draft


@cython.final
cdef class Fluency:
    cdef readonly double total
    cdef readonly int reach
    cdef object _score, _new_state, _beginning
    cdef list _tokens, _states, _scratch
    cdef double[::1] _log_probabilities
    cdef Draft _draft

    cpdef read(self, Draft draft)
    cpdef score(self, Candidate candidate)
    cpdef commit(self, Candidate candidate)
    cdef double _rejoin(self, int start, int end, bint commit) except? -1e300
