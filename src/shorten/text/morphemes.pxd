from shorten.text.word cimport Tag, Word
