cimport cython

from shorten.classic.candidates cimport Candidate
from shorten.classic.fluency cimport Fluency
from shorten.classic.runs cimport Runs
from shorten.scoring.weights cimport Weigher
from shorten.text.draft cimport Draft
from shorten.selection.greedy cimport Offer


@cython.final
cdef class Search(Offer):
    cdef Runs _runs
    cdef Fluency _fluency
    cdef Weigher _weigher
    cdef double _perplexity_factor, _alpha
    cdef Candidate _chosen

    cdef double _perplexity_term(self, Candidate candidate) except? -1e300
    cdef _follow(self, Candidate cut)
