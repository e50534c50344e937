from shorten.text.brackets cimport bracket_pairs
from shorten.text.graphemes cimport clusters


cpdef list split_sentences(str text)
cpdef bint has_japanese(str text) except -1
cpdef bint ends_in_closing_punctuation(str sentence) except -1
