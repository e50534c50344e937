cimport cython

from shorten.cuts.cut cimport Cut
from shorten.scoring.importance cimport Importance, Option
from shorten.text.draft cimport Draft
from shorten.selection.greedy cimport Offer


@cython.final
cdef class Choices(Offer):
    cdef Importance _importance
    cdef list[Option] _options
    cdef readonly list[Option] taken
    cdef Option _chosen
    cdef object _group
    cdef int _number, _whole
    cdef public double leeway

    cpdef tuple standing_steps(self)
    cdef bint _is_swallowed(self, int index) except -1
    cdef double _hollowness(self, int going) except -1
    cdef _delete(self, Cut cut)
    cdef _put_back(self, Cut cut)
    cdef bint _may_drop(self) except -1
    cdef bint _allows(self, Cut cut) except -1


cpdef bint is_protected(Draft draft, Cut cut) except -1
cpdef tuple spans_of(Cut cut, Draft draft)
