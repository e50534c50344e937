from shorten.cuts.guards.ties cimport Ties
from shorten.text.phrase cimport Phrase
