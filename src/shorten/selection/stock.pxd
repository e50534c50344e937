cimport cython

from shorten.cuts.cut cimport Cut
from shorten.scoring.importance cimport Importance, Option
from shorten.scoring.weights cimport Weigher
from shorten.selection.budgets cimport draft_for_ratio
from shorten.selection.choices cimport Choices, is_protected, spans_of
from shorten.text.article cimport Article, Reading
from shorten.text.draft cimport Draft


@cython.final
cdef class Stock:
    cdef Article _article
    cdef bytearray _protected
    cdef Importance _importance
    cdef Weigher _weigher
    cdef set _joints

    cpdef dict offers(self, scored, double limit)
    cdef list[Option] _options(
        self, Reading sentence, Draft draft, list[Cut] cuts, bytes logits, double limit
    )
    cdef bint _splits(self, Cut cut, Draft draft) except -1
