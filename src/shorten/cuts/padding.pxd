cimport cython

from shorten.cuts.proposal cimport Proposal
from shorten.text.word cimport Word


@cython.final
cdef class Padding:
    cdef dict _root
