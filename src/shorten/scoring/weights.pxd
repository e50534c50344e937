cimport cython

from shorten.model.table cimport SubstringTable
from shorten.text.article cimport Counts
from shorten.text.draft cimport Draft
from shorten.text.word cimport Word


cdef class Weigher:
    cdef SubstringTable _table
    cdef Draft _draft

    cpdef read(self, Draft draft, list[Word] words, Counts counts)
    cpdef double weigh(self, int start, int end) except? -1e300
    cpdef cut_at(self, int position)


@cython.final
cdef class TfIdf(Weigher):
    cdef bint _mean_of_content
    cdef double[::1] _values
    cdef unsigned char[::1] _counted


@cython.final
cdef class HighestRidf(Weigher):
    cdef double[:, ::1] _highest, _window

    cdef _look_up(self, list[int] positions, int count)
