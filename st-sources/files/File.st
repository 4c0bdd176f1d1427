Object subclass: File [
    <comment: 'I make FileReferences for scripts written for GNU Smalltalk, and for code that uses File in Pharo.'>

    File class >> name: path [ ^path asFileReference ]
    File class >> named: path [ ^path asFileReference ]
    File class >> path: path [ ^path asFileReference ]
    File class >> exists: path [ ^path asFileReference exists ]
    File class >> remove: path [ path asFileReference delete ]
]
