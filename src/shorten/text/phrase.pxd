cimport cython

from shorten.text.bunsetsu cimport Bunsetsu
from shorten.text.lexicon cimport Match
from shorten.text.word cimport Word


@cython.final
cdef class Phrase(Bunsetsu):
    cdef readonly int index, first_word, compound
    cdef readonly set cues, content_cues
    cdef readonly bint is_negated, is_time, is_conditional
    cdef public int leftmost, root
    cdef public str role
    cdef readonly list[Phrase] children

    cpdef read_cues(self, list[Match] matches)
    cpdef str role_under(self, Phrase head)
