"C's own buffers are written when the run ends."
(CLibrary process function: 'int printf(const char *, ...)') value: '%s %d' , String lf value: 'from C' value: 1. "=> from C 1"
