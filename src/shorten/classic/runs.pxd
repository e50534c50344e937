cimport cython

from shorten.classic.candidates cimport Candidate
from shorten.text.draft cimport Draft


@cython.final
cdef class Runs:
    cdef Draft _draft
    cdef int _longest
    cdef list _starts, _ends, _runs

    cpdef list[Candidate] live(self)
    cpdef take(self, Candidate chosen)
    cdef list[Candidate] _runs_from(self, int first)
