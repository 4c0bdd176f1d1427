"Pharo's names for files and streams."

FileSystem class extend [
    memory [ "A new one, which is empty." ^MemoryFileSystem new ]
    isDiskFileSystem [ ^true ]
    isMemoryFileSystem [ ^false ]
    delimiter [ ^$/ ]
]

FileLocator class extend [
    image [ "The executable, which holds the base image." ^'/proc/self/exe' asFileReference canonicalize ]
    imageDirectory [
        "Where a program in Pharo keeps its files. Here that is the working directory."
        ^self workingDirectory
    ]
    localDirectory [ ^self imageDirectory ]
]

FileReference extend [
    fileSystem [ ^FileSystem disk ]
    resolveString: aString [ ^self resolve: aString ]
    extensions [ ^(self basename substrings: '.') allButFirst ]
    hasFiles [ ^self files notEmpty ]
    hasDirectories [ ^self directories notEmpty ]
    isChildOf: folder [ ^self parent = folder ]
    contains: aFileReference [
        ^aFileReference ~= self and: [aFileReference pathSegments beginsWith: self pathSegments]
    ]
    isContainedBy: folder [ ^folder contains: self ]
]

"A FileReference's path is a String."
String extend [
    pathString [ ^self ]
    isWorkingDirectory [ ^self = '.' ]
]
