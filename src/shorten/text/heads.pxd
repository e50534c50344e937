cimport cython

from shorten.text.bunsetsu cimport Bunsetsu
from shorten.text.network cimport Network
from shorten.text.word cimport Word
