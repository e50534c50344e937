cimport cython

from shorten.search.candidates cimport Candidate


cdef class Scorer:
    cpdef double perplexity(self, Candidate candidate, double total, int size) except? -1e300
    cpdef double least_perplexity(self) noexcept
    cpdef double other_terms(self, Candidate candidate, int excess) except? -1e300
    cpdef dict[str, float] terms(self, Candidate candidate, int excess)


@cython.final
cdef class ClassicScorer(Scorer):
    cdef double _perplexity, _alpha


@cython.final
cdef class DefaultScorer(Scorer):
    cdef double _perplexity, _alpha, _keep, _overshoot, _bulk, _largest_idf, _reach

    cdef double _weight_term(self, Candidate candidate) except? -1e300
    cdef double _keep_term(self, Candidate candidate, int excess) except? -1e300
    cdef double _overshoot_term(self, Candidate candidate, int excess) except? -1e300
