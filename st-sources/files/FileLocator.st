FileSystem subclass: FileLocator [
    <comment: 'I know the folders that the environment names.'>

    FileLocator class >> cwd [ ^self workingDirectory ]
    FileLocator class >> home [ ^(OSEnvironment current at: 'HOME') asFileReference ]
    FileLocator class >> temp [
        ^((OSEnvironment current at: 'TMPDIR' ifAbsent: ['']) ifEmpty: ['/tmp']) asFileReference
    ]
]
