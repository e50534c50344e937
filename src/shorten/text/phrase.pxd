cimport cython

from shorten.text.bunsetsu cimport Bunsetsu
from shorten.text.lexicon cimport Match
from shorten.text.roles cimport Role
from shorten.text.word cimport Word, has_cue


@cython.final
cdef class Phrase(Bunsetsu):
    cdef readonly int index, first_word
    cdef readonly long long cues, content_cues
    cdef readonly bint is_negated, is_time, is_conditional, takes_agent
    cdef public int leftmost, root
    cdef readonly Role role
    cdef readonly unsigned int role_id
    cdef readonly bint is_subject
    cdef readonly list[Phrase] children

    cpdef place(self, int index, int first_word)
    cpdef bint has(self, str cue) except -1
    cpdef bint content_has(self, str cue) except -1
    cpdef take_in(self, Match match)
    cpdef read_cues(self)
    cpdef play(self, Role role)
    cpdef int after_content(self) except -1
    cpdef Role role_under(self, Phrase head)


cpdef Phrase new_phrase(list[Word] words, int start, int end, int compound)
