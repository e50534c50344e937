cimport cython

from shorten.cuts.propose cimport Context
from shorten.scoring.importance cimport Importance
from shorten.scoring.weights cimport Weigher
from shorten.selection.budgets cimport Ceilings
from shorten.selection.stock cimport Stock
from shorten.text.article cimport Article, Reading


@cython.final
cdef class Request:
    cdef readonly Article article
    cdef readonly list[Reading] sentences
    cdef readonly bytearray protected
    cdef readonly Reading question
    cdef readonly object wholes, markup
    cdef Context context


@cython.final
cdef class DefaultMethod:
    cdef object _settings, _cuts_of, _score, _worths
    cdef bint _drops
    cdef double _risk_limit
    cdef Weigher _weigher
    cdef Importance _importance
