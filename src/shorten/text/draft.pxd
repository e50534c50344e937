cimport cython

from shorten.text.article cimport Reading


@cython.final
cdef class Draft:
    cdef readonly str text
    cdef readonly int size, length
    cdef int _origin
    cdef bint _counts_graphemes
    cdef list _offsets
    cdef bytearray _state

    cpdef count_graphemes(self, bint on)
    cpdef bint stands(self, int position) noexcept
    cpdef int following(self, int position) noexcept
    cpdef int preceding(self, int position) noexcept
    cpdef int original(self, int position) except? -1
    cpdef bint is_boundary(self, int position) except -1
    cpdef bint is_protected(self, int start, int end) noexcept
    cpdef int size_of(self, int start, int end) noexcept
    cpdef int length_of(self, int start, int end) except -1
    cpdef delete(self, int start, int end)
    cpdef tuple spans_of(self, int start, int end)
    cpdef restore(self, int start, int end)


cpdef Draft draft_of(Reading sentence, bytearray protected)
