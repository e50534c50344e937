from shorten.cuts.proposal cimport Proposal
from shorten.text.phrase cimport Phrase


cpdef pin_date(Proposal proposal, bint drops)
