cimport cython

cpdef unsigned int feature_key(unsigned int template, unsigned int first, unsigned int second) noexcept


@cython.final
cdef class KeyTable:
    cdef unsigned short[::1] _shifts
    cdef unsigned int[::1] _slots

    cpdef int row(self, unsigned int key) noexcept
    cdef void find_rows(self, const unsigned int* keys, Py_ssize_t count, int* rows) noexcept
    cdef _place(self, unsigned int[::1] keys, unsigned int[::1] rows)


@cython.final
cdef class Network:
    cdef KeyTable _table
    cdef const signed char[:, ::1] _rows
    cdef const float[::1] _bias, _output
    cdef unsigned int[::1] _keys
    cdef int[::1] _found, _ends
    cdef short[:, ::1] _sums
    cdef Py_ssize_t _first, _count, _summed, _parts

    cpdef void clear(self) noexcept
    cpdef void add(self, unsigned int template, unsigned int first, unsigned int second=*) noexcept
    cpdef double score(self) except? -1e300
    cpdef void forget_parts(self) noexcept
    cpdef int end_part(self) except -1
    cpdef double score_of(self, int part, int second=*, int third=*) noexcept
    cdef _reserve(self, int size)
    cdef void _sum_parts(self) noexcept
