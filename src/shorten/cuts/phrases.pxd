from shorten.cuts.cut cimport Cut
from shorten.cuts.proposal cimport Proposal
from shorten.text.phrase cimport Phrase
