from shorten.cuts.proposal cimport Proposal
from shorten.text.word cimport Word
from shorten.text.lexicon cimport Lexicon, Match
