from shorten.cuts.guards.ties cimport Ties
from shorten.text.phrase cimport Phrase

cpdef bint is_open_list(list[Phrase] phrases, Phrase item) except -1
