cpdef list clusters(str text)
