cimport cython

from shorten.text.keys cimport KeyMap, with_char
from shorten.text.word cimport Tag, Word


@cython.final
cdef class Tokenizer:
    cdef object _parse
    cdef KeyMap _numbers
    cdef list[Word] _words

    cdef _forget(self)
    cdef Word _learn(self, unsigned long long key, str line)
