cimport cython

from shorten.text.keys cimport zeros
from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase, new_phrase
from shorten.text.word cimport Word


cpdef tuple[list[Word], list[cython.py_int]] outside_parentheses(
    str text, list[Word] words, list[tuple[cython.py_int, cython.py_int]] pairs
)
cpdef list url_spans(str text)
cpdef list[Phrase] chunk(
    str text, list[Word] words, list[cython.py_int] starts, Network network, bint by_rule=*
)
