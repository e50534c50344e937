cimport cython

from shorten.text.keys cimport with_text

cdef extern from *:
    ctypedef bint Flag "_Bool"  # a bint of one byte

cpdef bint has_cue(long long cues, str cue) except -1


@cython.final
cdef class Tag:
    cdef readonly str pos, kind, conjugation, form, lemma
    cdef readonly bint leans, conjugates, is_plain, is_function, is_symbol, is_noun, is_prefix
    cdef readonly bint is_suffix, is_conjunction, is_determiner, is_particle, is_interjection
    cdef readonly bint is_pronoun, is_number, is_name, is_person, is_adverbial, opens, closes
    cdef readonly unsigned int id, pos_id


@cython.final
cdef class Word:
    # What is read most comes first, and takes few cache lines.
    cdef readonly int length
    cdef readonly Flag is_content, is_function, is_symbol, is_noun, is_number, is_latin, conjugates
    cdef readonly Flag is_name, opens, closes, is_plain, leans, is_conjunction, is_determiner
    cdef readonly Flag is_particle, is_interjection, is_person, is_adverbial, is_prefix, is_suffix
    cdef readonly Flag is_pronoun
    cdef public Flag begins_entry
    cdef readonly unsigned char script_id
    cdef readonly Py_UCS4 initial
    cdef readonly unsigned long long key
    cdef public long long cues
    cdef readonly unsigned int surface_id, lemma_id, tag_id, pos_id, last_char_id, role_id
    cdef public double idf
    cdef readonly Py_UCS4 final
    cdef readonly str surface, lemma, pos, kind, form
    cdef readonly Tag tag

    cpdef bint has(self, str cue) except -1
