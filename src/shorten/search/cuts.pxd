from shorten.search.candidates cimport Candidate, Candidates
from shorten.search.draft cimport Draft
from shorten.search.guards.ties cimport Ties
from shorten.search.trims.trim cimport Trim
from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
