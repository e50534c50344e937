cpdef bint may_have_structure(str text) except -1
cpdef bint may_have_prefix(str text, Py_ssize_t start, Py_ssize_t end) except -1
cpdef bint ends_in_kana_and_stop(str text, Py_ssize_t end) except -1
