cimport cython

from shorten.cuts.cut cimport Cut
from shorten.text.article cimport Reading
from shorten.text.keys cimport KeyMap
from shorten.text.network cimport feature_key
from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
from shorten.text.word cimport Word


@cython.final
cdef class Features:
    cdef object _word_array, _phrase_array, _cut_array
    cdef int[:, ::1] _words, _phrases, _cuts
    cdef int[::1] _word_at, _earlier, _later, _leans
    cdef unsigned long long[::1] _lemmas, _forms
    cdef int _word_count, _phrase_count, _cut_count
    cdef int _new_words, _numbers, _names
    cdef Reading _sentence
    cdef Tree _tree

    cpdef read(self, Reading sentence, Tree tree, list[Cut] cuts)
    cdef _link_repeats(self)
    cdef bint _is_new(self, int index) except -1
    cdef unsigned int _leaning(self, Phrase top) except? 0xFFFF
    cdef unsigned int _twins(self, int row) noexcept
    cdef unsigned int _likeness(self, int row, int first, int end) noexcept
    cdef _read_cut(self, int row, int start, int end)
    cdef _read_remainder(self, int row, int start, int end, bint bare)
    cdef _reserve(self, int size)
    cdef _read_words(self)
    cdef _read_phrase(self, Phrase phrase)
    cdef unsigned int _repeats(self, int first, int last) except? 0xFFFF
    cdef unsigned int _news_left(self, int first, int last) except? 0xFFFF
    cdef unsigned int _echoes(self, int first, int last) except? 0xFFFF
