cimport cython

from shorten.text.keys cimport KeyMap, with_char, with_text
from shorten.text.word cimport Word, has_cue


@cython.final
cdef class Match:
    cdef readonly int first, last
    cdef readonly long long cues

    cdef void _fill(self, int first, int last, long long cues) noexcept
    cpdef bint has(self, str cue) except -1


@cython.final
cdef class Lexicon:
    cdef KeyMap _entries

    cpdef Word mark(self, Word word)
    cpdef list[Match] find(self, list[Word] words)
