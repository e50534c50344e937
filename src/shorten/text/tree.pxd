cimport cython

from shorten.text.brackets cimport bracket_pairs
from shorten.text.chunking cimport chunk, outside_parentheses
from shorten.text.heads cimport attach, mark_quotes
from shorten.text.joining cimport find_joints, is_one_expression, particle_start
from shorten.text.lexicon cimport Lexicon, Match
from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase, new_phrase
from shorten.text.word cimport Word


@cython.final
cdef class Tree:
    cdef readonly str text
    cdef readonly Lexicon lexicon
    cdef readonly list[Word] all_words, words
    cdef readonly list[Phrase] phrases
    cdef readonly list[Match] matches
    cdef readonly list starts, pairs, sealed

    cpdef int start_of(self, Phrase phrase, int word) except -1
    cpdef bint is_sealed(self, int position) except -1
    cdef _build(self, list[Phrase] chunks, list[Match] matches)
    cdef _link(self)
