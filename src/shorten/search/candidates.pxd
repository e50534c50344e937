cimport cython


@cython.final
@cython.no_gc
cdef class Candidate:
    cdef readonly int start, end
    cdef public int size, length
    cdef public double weight, change, other_terms, keep
    cdef public bint measured, scored


cdef class Candidates:
    cpdef list[Candidate] live(self)
    cpdef list[Candidate] cached(self)
    cpdef take(self, Candidate chosen)
    cpdef bint allows(self, Candidate candidate)
    cpdef bint is_worth_restoring(self, Candidate candidate)
