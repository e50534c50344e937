cimport cython

from shorten.cuts.cut cimport Cut
from shorten.scoring.fluency cimport Junctions
from shorten.scoring.weights cimport Weigher


@cython.final
cdef class Option:
    cdef readonly Cut cut
    cdef readonly double risk, harm, weight_term, doubt, worth
    cdef double _harm_logged, _log_of_harm
    cdef public double hollowing, bound, perplexity_term
    cdef public int length, excess
    cdef public bint has_perplexity

    cpdef Option valued(self, object worths)
    cpdef discount(self, Option inner)
    cdef double log_of_harm(self) noexcept


@cython.final
cdef class Importance:
    cdef double _false, _empty, _kept, _kept_alone, _keep, _bulk, _overshoot, _perplexity, _alpha
    cdef readonly bint explains
    cdef readonly double slack
    cdef double _price, _largest_idf
    cdef double[::1] _logs, _prices
    cdef Junctions _junctions

    cdef double _price_of(self, int length) noexcept
    cpdef list[Option] options(self, list[Cut] cuts, bytes logits, Weigher weigher, double limit)
    cpdef bint is_affordable(self, Option option, double leeway) except -1
    cpdef double at_least(self, Option option, int excess) except? -1e300
    cpdef double of(self, Option option, str text, int excess) except? -1e300
    cpdef dict terms(self, Option option, str text)
    cdef double _other_terms(self, Option option, int excess) except? -1e300
    cdef double _perplexity_term(self, Option option, str text) except? -1e300
    cdef double _keep_term(self, Option option, int excess) except? -1e300
    cdef double _overshoot_term(self, Option option, int excess) except? -1e300
