Error subclass: CError [
    <comment: 'A C library, a symbol or some memory is not there, or C has misused a callback.'>
]
