from shorten.search.candidates cimport Candidate, Candidates
from shorten.search.draft cimport Draft
from shorten.search.fluency cimport Fluency
from shorten.search.scoring cimport Scorer
from shorten.search.weights cimport Weigher
