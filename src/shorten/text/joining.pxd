from shorten.text.bunsetsu cimport Bunsetsu
from shorten.text.lexicon cimport Match
from shorten.text.word cimport Word
