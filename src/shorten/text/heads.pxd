cimport cython

from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase
from shorten.text.word cimport Word
