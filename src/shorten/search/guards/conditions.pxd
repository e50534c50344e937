from shorten.search.guards.ties cimport Ties
from shorten.text.phrase cimport Phrase
