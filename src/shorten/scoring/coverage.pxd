cimport cython

from shorten.text.article cimport Article, Reading
from shorten.text.draft cimport Draft


@cython.final
cdef class Coverage:
    cdef dict _worths
    cdef list _words
