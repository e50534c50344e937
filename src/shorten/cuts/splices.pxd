from shorten.cuts.guards.lists cimport is_open_list
from shorten.cuts.proposal cimport Proposal
from shorten.text.phrase cimport Phrase
from shorten.text.word cimport Word
