cimport cython

from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
from shorten.text.word cimport Word


@cython.final
@cython.no_gc
cdef class Trim:
    cdef readonly str kind
    cdef readonly int start, end
    cdef readonly Phrase phrase
    cdef readonly list[Word] words
