from shorten.search.habits cimport Habits
from shorten.search.trims.trim cimport Trim
from shorten.text.network cimport Network
from shorten.text.phrase cimport Phrase
from shorten.text.tree cimport Tree
from shorten.text.word cimport Word
