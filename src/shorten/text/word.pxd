cimport cython

from shorten.text.keys cimport with_text


@cython.final
@cython.no_gc
cdef class Tag:
    cdef readonly str pos, kind, conjugation, form, lemma
    cdef readonly bint leans
    cdef readonly unsigned int id, pos_id


@cython.final
@cython.no_gc
cdef class Word:
    cdef readonly unsigned long long key
    cdef readonly int length
    cdef readonly bint is_content, is_function, is_symbol, is_noun, is_number, is_latin, conjugates
    cdef readonly bint is_name, opens, closes, is_plain, leans, is_conjunction, is_determiner
    cdef readonly Py_UCS4 initial, final
    cdef readonly unsigned int surface_id
    cdef readonly unsigned int lemma_id, tag_id, pos_id, last_char_id, script_id, role_id
    cdef public bint begins_entry
    cdef public frozenset cues
    cdef public double idf
    cdef readonly str surface, lemma, pos, kind, form
    cdef readonly Tag tag

    cpdef bint has(self, str cue) except -1
