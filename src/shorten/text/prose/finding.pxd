cimport cython

from shorten.text.prose.signs cimport ends_in_kana_and_stop, may_have_structure, may_have_prefix
from shorten.text.sentences cimport split_sentences


@cython.final
cdef class Prose:
    cdef readonly str source, text
    cdef readonly bint is_plain
    cdef readonly list sentences, context, left_alone, wholes
    cdef readonly bytearray protected
    cdef object _view, _sound

    cpdef restore(self, list sentences)
    cdef list _readable(self, list spans)


cpdef Prose find_prose(str text, keep=*, only=*)
