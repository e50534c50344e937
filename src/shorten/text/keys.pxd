cimport cython
from libc.stdint cimport int64_t

cpdef bytearray zeros(Py_ssize_t size)
cpdef unsigned long long with_char(unsigned long long key, Py_UCS4 char) noexcept
cpdef unsigned long long with_text(unsigned long long key, str text) noexcept


@cython.final
cdef class KeyMap:
    cdef bytearray _memory
    cdef unsigned long long* _slots
    cdef Py_ssize_t _mask, _count

    cpdef long long get(self, unsigned long long key, long long default=*) noexcept
    cpdef int64_t put(self, unsigned long long key, long long value) except? -2
    cdef Py_ssize_t _find(self, unsigned long long key) noexcept
    cdef _grow(self)
