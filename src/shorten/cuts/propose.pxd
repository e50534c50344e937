cimport cython

from shorten.cuts.guards.ties cimport Ties
from shorten.cuts.padding cimport Padding
from shorten.cuts.pins cimport pin_date
from shorten.cuts.proposal cimport Proposal
from shorten.cuts.references cimport find_references
from shorten.text.article cimport Article, Reading, lead_of
from shorten.text.tree cimport Tree


@cython.final
cdef class Context:
    cdef readonly bint drops, is_digest
    cdef readonly list references
    cdef dict pointing_at
    cdef set quoted
    cdef Reading lead


@cython.final
cdef class Proposer:
    cdef object _parse
    cdef bint _fine, _cut_quotes
    cdef tuple _guards
    cdef Padding _padding
