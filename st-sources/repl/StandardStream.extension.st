StandardStream extend [
    writeThrough: aBuffer [
        self output flush.
        output := aBuffer file: self
    ]
]
