cimport cython

from shorten.method cimport Request
from shorten.text.article cimport Article, Reading
from shorten.text.morphemes cimport Tokenizer
from shorten.text.normalize cimport exact
from shorten.text.prose.finding cimport Prose, find_prose


@cython.final
cdef class Runner:
    cdef object _settings, _keep, _total_chars, _query, _method
    cdef bint _is_classic, _drops
    cdef Tokenizer _tokenizer

    cdef _checked(self, own_query)
    cdef Request _request(self, Prose prose, str query)
    cdef list _cut_soundly(self, list[Prose] proses, list[Request] requests)
    cdef list _cut(self, list[Request] requests)
    cdef _restored(self, Prose prose, list sentences, bint is_asked)
