cimport cython

from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase, new_phrase
from shorten.text.word cimport Word
