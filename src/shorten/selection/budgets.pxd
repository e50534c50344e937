cimport cython

from shorten.selection.choices cimport Choices
from shorten.selection.greedy cimport select
from shorten.text.article cimport Article, Reading
from shorten.text.draft cimport Draft, draft_of
from shorten.text.sentences cimport ends_in_closing_punctuation, has_japanese


@cython.final
cdef class Ceilings:
    cdef readonly bint drops
    cdef readonly set spared, unread
    cdef readonly list pools
    cdef object _settings, _max_chars
    cdef Article _article
    cdef list[Reading] _sentences
    cdef dict _shares, _done
    cdef Py_ssize_t _size

    cpdef meet(self, dict[Reading, Choices] offers)
    cpdef list sentences(self)
    cdef _share_out(self, list[Reading] pool, list[Choices] offers)
    cdef _report(self, Reading sentence, Choices offer, cython.py_int spare)
    cdef _meet_max_chars(self, dict[Reading, Choices] offers)


cpdef Draft draft_for_ratio(Reading sentence, bytearray protected)
