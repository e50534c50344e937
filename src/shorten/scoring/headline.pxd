cimport cython

from shorten.scoring.worth cimport Worth, is_weighed
from shorten.text.article cimport Article, Counts, Reading
from shorten.text.word cimport Word


@cython.final
cdef class HeadlineWorth(Worth):
    cdef Counts _counts
    cdef dict _second_places
    cdef list _brackets, _clause_ends, _commas
    cdef Reading _sentence
    cdef int _sentences, _opening, _given

    cdef _enter(self, Reading sentence)
    cdef int _count_beside(self, list[Word] words, int index) except -1
