from shorten.text.word cimport Word


cdef class Bunsetsu:
    cdef readonly list[Word] words
    cdef readonly int start, end, content_index, last_index, compound
    cdef readonly Word first, content, last
    cdef readonly str tail
    cdef readonly bint comma, full_stop, opens, closes, is_predicate, is_adnominal, has_number
    cdef readonly unsigned int tail_id, ending_id
    cdef public int head, rival, quote, part, phrase
    cdef public double confidence

    cdef _read(self, list[Word] words, int start, int end, int compound)
