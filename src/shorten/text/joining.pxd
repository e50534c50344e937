from shorten.text.bunsetsu cimport Bunsetsu
from shorten.text.keys cimport zeros
from shorten.text.lexicon cimport Match
from shorten.text.word cimport Word

cpdef bint is_one_expression(Bunsetsu left, Bunsetsu right) except -1
cpdef bytearray find_joints(list[Word] words, list[Match] matches)
cpdef int particle_start(bytearray joints, int position) except -1
