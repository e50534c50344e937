cpdef list bracket_pairs(str text)
