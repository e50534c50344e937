cimport cython

from shorten.search.candidates cimport Candidate
from shorten.search.draft cimport Draft


cdef class Fluency:
    cdef readonly int reach
    cdef object _score, _beginning
    cdef list _scratch
    cdef Draft _draft

    cpdef read(self, Draft draft)
    cpdef score(self, Candidate candidate)
    cpdef double perplexity(self, Candidate candidate) except? -1e300
    cpdef commit(self, Candidate candidate)


@cython.final
cdef class JunctionFluency(Fluency):
    cdef object _nothing

    cdef double _log_probability(self, int start, int end) except? -1e300


@cython.final
cdef class SentenceFluency(Fluency):
    cdef double _total
    cdef list _tokens, _states
    cdef double[::1] _log_probabilities

    cdef double _rejoin(self, int start, int end, bint commit) except? -1e300
