cimport cython

from shorten.search.candidates cimport Candidate


cdef class Scorer:
    cpdef double perplexity_term(self, double perplexity) except? -1e300
    cpdef double least_perplexity_term(self) noexcept
    cpdef double other_terms(self, Candidate candidate, int excess) except? -1e300
    cpdef dict[str, float] terms(self, Candidate candidate, double perplexity, int excess)


@cython.final
cdef class ClassicScorer(Scorer):
    cdef double _perplexity, _alpha


@cython.final
cdef class DefaultScorer(Scorer):
    cdef double _perplexity, _alpha, _keep, _overshoot, _bulk, _largest_idf

    cdef double _weight_term(self, Candidate candidate) except? -1e300
    cdef double _keep_term(self, Candidate candidate, int excess) except? -1e300
    cdef double _overshoot_term(self, Candidate candidate, int excess) except? -1e300
