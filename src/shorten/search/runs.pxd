from shorten.search.candidates cimport Candidate, Candidates
from shorten.search.draft cimport Draft
