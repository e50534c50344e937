cimport cython

from shorten.scoring.worth cimport Worth, is_weighed
from shorten.text.article cimport Article, Reading
from shorten.text.word cimport Word


@cython.final
cdef class AnswerWorth(Worth):
    cdef str _question, _before, _after
    cdef dict _asked, _weights
    cdef unsigned int _kind, _topic
    cdef list _matches, _overlaps, _lefts, _rights, _starts
    cdef double _best
    cdef int _most_overlap
    cdef Reading _sentence

    cdef _enter(self, Reading sentence)
