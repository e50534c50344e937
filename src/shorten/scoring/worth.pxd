from shorten.model.table cimport SubstringTable
from shorten.text.article cimport Article, Reading
from shorten.text.network cimport Network
from shorten.text.word cimport Word


cdef class Worth:
    cdef readonly Network network
    cdef SubstringTable _table
    cdef double _largest_idf

    cpdef bint weighs(self, Reading sentence, int index) except -1
    cpdef begin(self, Article article)
    cpdef describe(self, Reading sentence, int index)
    cpdef double rarity(self, Word word) except -1
    cpdef describe_word(self, Reading sentence, int index, unsigned int context)


cpdef bint is_weighed(Word word) noexcept
