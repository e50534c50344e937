cimport cython

from shorten.cuts.cut cimport Cut
from shorten.text.article cimport Reading
from shorten.text.network cimport KeyTable, feature_key
from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
from shorten.text.word cimport Word


@cython.final
cdef class Features:
    cdef object _word_array, _phrase_array, _cut_array
    cdef int[:, ::1] _words, _phrases, _cuts
    cdef int[::1] _word_at
    cdef KeyTable _table
    cdef dict _cue_keys
    cdef Reading _sentence
    cdef Tree _tree

    cdef _read_cut(self, int row, int start, int end)
    cdef _read_remainder(self, int row, int start, int end)
    cdef _reserve(self, int size)
    cdef int _feature(self, unsigned int template, unsigned int first, unsigned int second) noexcept
    cdef _read_words(self)
    cdef _read_phrase(self, Phrase phrase)
    cdef unsigned int _repeats(self, int first, int last) except? 0
    cdef unsigned int _news_left(self, int first, int last) except? 0
    cdef unsigned int _echoes(self, int first, int last) except? 0
