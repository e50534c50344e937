cimport cython

from shorten.text.keys cimport KeyMap, zeros
from shorten.text.morphemes cimport Tokenizer
from shorten.text.normalize cimport normalize
from shorten.text.sentences cimport ends_in_closing_punctuation
from shorten.text.word cimport Word


@cython.final
cdef class Reading:
    cdef readonly int index, start, end
    cdef readonly str text
    cdef readonly list offsets
    cdef readonly list[Word] words
    cdef readonly bytearray echoes


@cython.final
cdef class Counts:
    cdef KeyMap _counts

    cdef add(self, list[Word] words)
    cpdef int of(self, Word word) noexcept


@cython.final
cdef class Article:
    cdef readonly str text
    cdef readonly list[Reading] sentences
    cdef readonly Counts counts
    cdef Tokenizer _tokenizer
    cdef bint _is_levelled

    cpdef recall(self, list[Reading] sentences)
    cdef _read(self, Reading sentence)


cpdef Reading lead_of(list[Reading] sentences)
cpdef int expected_spellings(str text) except -1
