cimport cython

from shorten.text.keys cimport KeyMap, with_char, with_text
from shorten.text.word cimport Word, has_cue


@cython.final
@cython.no_gc
cdef class Match:
    cdef readonly int first, last
    cdef readonly long long cues

    cpdef bint has(self, str cue) except -1


@cython.final
cdef class Lexicon:
    cdef KeyMap _entries

    cpdef Word mark(self, Word word)
    cpdef list[Match] find(self, list[Word] words)
