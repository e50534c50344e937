cimport cython

from shorten.classic.candidates cimport Candidate
from shorten.text.draft cimport Draft


@cython.final
cdef class Runs:
    cdef Draft _draft
    cdef int _longest
    cdef list _starts, _ends, _runs
    cdef readonly list[Candidate] live

    cdef list[Candidate] _listed(self)
    cpdef take(self, Candidate chosen)
    cdef list[Candidate] _runs_from(self, int first)
