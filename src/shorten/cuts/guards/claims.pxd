from shorten.cuts.guards.ties cimport Ties
from shorten.text.phrase cimport Phrase
from shorten.text.word cimport Word
