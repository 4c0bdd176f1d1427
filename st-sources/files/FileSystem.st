Object subclass: FileSystem [
    <comment: 'I am where paths start. There is only the one on disk, so I have no instances.'>

    FileSystem class >> disk [ ^self ]
    FileSystem class >> root [ ^'/' asFileReference ]
    FileSystem class >> workingDirectory [ ^'.' asFileReference canonicalize ]
    FileSystem class >> referenceTo: path [ ^path asFileReference ]
    FileSystem class >> / name [ ^self root / name ]
]
