cimport cython

from shorten.cuts.proposal cimport Proposal
from shorten.text.keys cimport KeyMap, with_char, with_text
from shorten.text.phrase cimport Phrase
from shorten.text.word cimport Word


@cython.final
cdef class Padding:
    cdef KeyMap _spellings, _rows
    cdef unsigned char[::1] _initials

    cdef bint _fits(
        self,
        unsigned long long spelling,
        bint is_loose,
        list[Word] words,
        int index,
        int offset,
        int size,
    ) except -1
    cdef bint _has(self, unsigned long long opening, str after) except -1
