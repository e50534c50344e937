cimport cython

from shorten.text.word cimport Word


@cython.final
@cython.no_gc
cdef class Match:
    cdef readonly int first, last
    cdef readonly frozenset cues


@cython.final
cdef class Lexicon:
    cdef dict _cues
    cdef set _prefixes

    cpdef list[Match] find(self, list[Word] words)
