from shorten.text.graphemes cimport clusters


cpdef str exact(text)
cpdef tuple normalize(str text)
