cimport cython

from shorten.text.phrase cimport Phrase


@cython.final
cdef class Habits:
    cdef const unsigned int[::1] _keys
    cdef const int[::1] _firsts
    cdef const unsigned char[::1] _levels

    cpdef int level(self, int habit, Phrase phrase, Phrase head) except -1
