from shorten.search.draft cimport Draft
from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
