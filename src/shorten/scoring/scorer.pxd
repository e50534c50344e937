cimport cython

from shorten.scoring.features cimport Features


@cython.final
cdef class FastScorer:
    cdef Features _features
    cdef object _reader


@cython.final
cdef class _Scores:
    cdef Features _features
    cdef object _reader, _remaining
    cdef list _waiting

    cdef _score_some(self)
