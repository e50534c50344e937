cimport cython


@cython.final
cdef class Cut:
    cdef readonly str kind
    cdef readonly int start
    cdef public int end, reach_start, reach_end, closer
    cdef public list holders
    cdef public set needed_by
    cdef readonly bint drops_sentence

    cpdef bint contains(self, Cut other) noexcept
    cpdef bint is_clear_of(self, Cut other) noexcept
