cimport cython


@cython.final
cdef class SubstringTable:
    cdef readonly long long documents
    cdef const unsigned long long[::1] _slots
    cdef const double[::1] _values
    cdef unsigned long long _homes
    cdef unsigned long long _row_mask
    cdef unsigned long long _rows
    cdef Py_ssize_t _last_slot

    cpdef double idf(self, str text, Py_ssize_t start, Py_ssize_t end) except? -1e300
    cpdef double ridf(self, str text, Py_ssize_t start, Py_ssize_t end) except? -1e300
    cpdef fill_ridf(self, str text, double[:, ::1] out)
    cdef Py_ssize_t _row_of_span(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _row_of_hash(self, unsigned long long state) noexcept
