cimport cython

cpdef unsigned int feature_key(unsigned int template, unsigned int first, unsigned int second) noexcept


@cython.final
cdef class KeyTable:
    cdef unsigned int[::1] _known
    cdef unsigned short[::1] _slots
    cdef int _mask

    cpdef int row(self, unsigned int key) noexcept


@cython.final
cdef class Network:
    cdef unsigned int[::1] _keys
    cdef KeyTable _table
    cdef const signed char[:, ::1] _rows
    cdef const float[::1] _bias, _output
    cdef int _count

    cpdef void clear(self) noexcept
    cpdef void add(self, unsigned int template, unsigned int first, unsigned int second=*) noexcept
    cpdef double score(self) noexcept
