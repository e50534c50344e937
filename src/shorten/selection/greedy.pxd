cimport cython

from shorten.text.draft cimport Draft
from shorten.text.keys cimport zeros


cdef class Offer:
    cdef readonly Draft draft
    cdef readonly list steps
    cdef public list freed
    cdef double slack
    cdef int asked, place

    cdef _open(self, Draft draft)
    cpdef double choose(self, int excess) except? -1e300
    cpdef double settle(self, int excess) except? -1e300
    cpdef take(self, int excess)
    cpdef restore(self, object step, int room)
    cpdef bint is_sound(self) except -1


@cython.final
cdef class _Ranking:
    cdef bytearray _memory
    cdef double* _keys
    cdef int* winners
    cdef int _size

    cdef void enter(self, Offer offer, double key, int excess) noexcept
    cdef double lowest(self) noexcept
    cdef void _play(self, int node) noexcept


cpdef select(list[Offer] offers, int budget)
