from shorten.cuts.cut cimport Cut
from shorten.cuts.proposal cimport Proposal
from shorten.text.word cimport Word
from shorten.text.lexicon cimport Lexicon, Match
