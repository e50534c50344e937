from shorten.text.draft cimport Draft


cdef class Offer:
    cdef readonly Draft draft
    cdef readonly list steps
    cdef public list freed
    cdef double key, slack
    cdef int asked, place

    cpdef double choose(self, int excess) except? -1e300
    cpdef double settle(self, int excess) except? -1e300
    cpdef take(self, int excess)
    cpdef restore(self, object step, int room)
    cpdef bint is_sound(self) except -1


cpdef select(list[Offer] offers, int budget)
