cimport cython

from shorten.text.keys cimport KeyMap, with_char, with_text
from shorten.text.word cimport Word

cpdef frozenset[str] joined_cues(frozenset[str] some, frozenset[str] others)


@cython.final
@cython.no_gc
cdef class Match:
    cdef readonly int first, last
    cdef readonly frozenset cues


@cython.final
cdef class Lexicon:
    cdef list _cues
    cdef KeyMap _entries, _prefixes

    cpdef Word mark(self, Word word)
    cdef frozenset[str] _cues_of(self, unsigned long long key)
    cpdef list[Match] find(self, list[Word] words)
