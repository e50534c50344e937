cimport cython


@cython.final
cdef class Network:
    cdef unsigned int[::1] _keys, _known
    cdef unsigned short[::1] _slots
    cdef const signed char[:, ::1] _rows
    cdef const float[::1] _bias, _output
    cdef int _count, _mask

    cpdef void clear(self) noexcept
    cpdef void add(self, unsigned int template, unsigned int first, unsigned int second=*) noexcept
    cpdef double score(self) noexcept
