VmRecord subclass: FileStatus [
    | kind size modifiedSeconds permissions identity modifiedMicroseconds |
    <comment: 'I am what the system says of a file. My times count from 1970.'>

    "Private"
    kind [ "#file, #directory, #link or #special." ^kind ]
    size [ ^size ]
    modifiedSeconds [ ^modifiedSeconds ]
    modifiedMicroseconds [ ^modifiedMicroseconds ]
    permissions [ ^permissions ]
    identity [ "A String that the names of one file have in common; nil if it has only one." ^identity ]
]
