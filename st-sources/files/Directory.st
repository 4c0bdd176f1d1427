Object subclass: Directory [
    <comment: 'I name and make folders for scripts written for GNU Smalltalk.'>

    Directory class >> working [ ^FileSystem workingDirectory ]
    Directory class >> home [ ^FileLocator home ]
    Directory class >> temporary [ ^FileLocator temp ]
    Directory class >> create: path [ ^path asFileReference createDirectory; yourself ]
]
