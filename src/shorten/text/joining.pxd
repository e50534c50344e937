from shorten.text.bunsetsu cimport Bunsetsu
from shorten.text.lexicon cimport Match
from shorten.text.word cimport Word

cpdef bint is_one_expression(Bunsetsu left, Bunsetsu right) except -1
cpdef dict find_compounds(list[Word] words, list[Match] matches)
cpdef list beside_numbers(list[Word] words, list[Match] matches)
