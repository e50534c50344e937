cimport cython

from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase
from shorten.text.word cimport Word


cpdef mark_quotes(list[Phrase] chunks, list[tuple[cython.py_int, cython.py_int]] pairs)
cpdef attach(list[Phrase] chunks, Network network)
