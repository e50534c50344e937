cimport cython

from shorten.text.keys cimport KeyMap, with_char
from shorten.text.lexicon cimport Lexicon
from shorten.text.word cimport Tag, Word


@cython.final
cdef class Tokenizer:
    cdef object _parse
    cdef Lexicon _lexicon
    cdef KeyMap _numbers
    cdef list[Word] _words
    cdef unsigned long long[::1] _keys
    cdef Py_ssize_t[::1] _ends, _found

    cpdef make_room(self)
    cpdef list[Word] tokenize(self, str text, list[cython.py_int] offsets=*)
    cdef list[Word] _read(self, str output)
    cdef Py_ssize_t _split_lines(self, str output) except -1
    cdef _forget(self)
    cdef Word _learn(self, unsigned long long key, str line)
