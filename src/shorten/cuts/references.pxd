cimport cython
from libc.stdint cimport int64_t

from shorten.text.article cimport Article, Reading, expected_spellings
from shorten.text.keys cimport KeyMap, with_char, with_text, zeros
from shorten.text.word cimport Word


@cython.final
cdef class _Finder:
    cdef readonly list references
    cdef KeyMap _latest, _figures
    cdef dict _people
    cdef long long _last_name, _name_before
    cdef bytearray _memory
    cdef int* _starts
    cdef Article _article
    cdef Reading _sentence

    cdef read(self, Reading sentence)
    cdef int64_t _place(self, int first, int end) except -1
    cdef _point(self, int index, long long target, bint described)
    cdef _read_compound(self, int first, int end)
    cdef _resolve(self, int first, int end)
    cdef bint _in_name(self, int index) except -1
    cdef _read_person(self, int first, int limit)
    cdef int _read_gloss(self, int host, int opener) except -1
    cdef int _opener_before(self, int closer) except -1


cpdef list find_references(Article article)
