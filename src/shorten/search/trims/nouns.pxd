from shorten.search.trims.trim cimport Trim
from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
from shorten.text.word cimport Word
