cimport cython

from shorten.text.article cimport Article, Reading
from shorten.text.word cimport Word


@cython.final
cdef class _Finder:
    cdef readonly list references
    cdef dict _latest, _people
    cdef list _names, _starts
    cdef Article _article
    cdef Reading _sentence

    cdef read(self, Reading sentence)
    cdef _mention(self, int first, int end)
    cdef _point(self, int index, object target, bint described)
    cdef _read_compound(self, int first, int end)
    cdef _resolve(self, int first, int end)
    cdef bint _in_name(self, int index) except -1
    cdef _read_person(self, int first, int limit)
    cdef int _read_gloss(self, int host, int opener) except -1
    cdef int _opener_before(self, int closer) except -1
