cimport cython

from shorten.cuts.cut cimport Cut
from shorten.cuts.guards.ties cimport Ties
from shorten.text.article cimport Reading
from shorten.text.chunking cimport url_spans
from shorten.text.keys cimport zeros
from shorten.text.tree cimport Tree
from shorten.text.word cimport Word


@cython.final
cdef class Proposal:
    cdef readonly Reading sentence
    cdef readonly Tree tree
    cdef readonly Ties ties
    cdef readonly list[Cut] cuts
    cdef list _links
    cdef bytearray _marks

    cpdef pin(self, int start, int end)
    cpdef link(self, int start, int end, int sentence, int position)
    cpdef Cut add(self, str kind, int start, int end)
    cpdef add_fine(self, str kind, int start, int end)
    cpdef add_joining(self, str kind, int start, int end)
    cdef _wait_for_setting(self, Cut cut)
    cdef int _reach_start(self, int start) except? -1
    cdef int _reach_end(self, int end) except -1
    cpdef add_unwrapping(self, int start, int opener, int closer)
    cpdef mark_claim(self, int start, int end)
    cpdef bint was_said(self, int start, int end) except -1
    cdef bint _has(self, int start, int end) except -1
    cdef _mark_new_words(self)
    cdef _mark(self, int start, int end, int mark)
    cdef int _marks_in(self, int start, int end) except -1
    cdef _close_units(self, bint cut_quotes)
    cdef _pin_open_quotation(self, bint cut_quotes)
    cdef bint _pairs_go_whole(self, int start, int end) except -1
    cdef _mark_claims(self)
