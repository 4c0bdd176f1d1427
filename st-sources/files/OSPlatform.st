Object subclass: OSPlatform [
    <comment: 'I answer what portable code asks about the operating system.'>

    OSPlatform class >> current [ ^self new ]

    isUnix [ ^true ]
    platformName [ ^'unix' ]
    isMacOSX [ ^false ]
    isWindows [ ^false ]
    lineEnding [ ^String lf ]
    environment [ ^OSEnvironment current ]
    currentWorkingDirectoryPath [ ^FileSystem workingDirectory fullName ]
]
