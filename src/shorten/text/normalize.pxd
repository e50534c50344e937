from shorten.text.graphemes cimport clusters


cpdef tuple normalize(str text)
