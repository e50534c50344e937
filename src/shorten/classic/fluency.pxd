cimport cython

from shorten.classic.candidates cimport Candidate
from shorten.text.draft cimport Draft


@cython.final
cdef class Fluency:
    cdef readonly int reach
    cdef object _score, _beginning
    cdef Draft _draft
    cdef double _total
    cdef list _scratch, _tokens, _states
    cdef double[::1] _log_probabilities

    cpdef read(self, Draft draft)
    cpdef score(self, Candidate candidate)
    cpdef double perplexity(self, Candidate candidate) except? -1e300
    cpdef commit(self, Candidate candidate)
    cdef double _rejoin(self, int start, int end, bint commit) except? -1e300
