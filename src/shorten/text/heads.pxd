cimport cython

from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase
from shorten.text.word cimport Word


@cython.final
cdef class Options:
    cdef readonly int[11] heads
    cdef readonly int count

    cpdef find(self, list[Phrase] chunks, int index)
    cdef void _add(self, int option) noexcept


cpdef mark_quotes(list[Phrase] chunks, list[tuple[cython.py_int, cython.py_int]] pairs)
cpdef attach(list[Phrase] chunks, Network network)
