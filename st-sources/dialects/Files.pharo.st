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

FileStream extend [
    FileStream class >> fileNamed: file [ ^self open: file mode: 'c+' ]
    FileStream class >> oldFileNamed: file [ ^self open: file mode: 'r+' ]
    FileStream class >> newFileNamed: file [ ^self open: file mode: 'w+x' ]
    FileStream class >> forceNewFileNamed: file [ ^self open: file mode: 'w+' ]
    FileStream class >> readOnlyFileNamed: file [ ^self read: file ]
    FileStream class >> fileNamed: file do: aBlock [ ^(self fileNamed: file) closeAfter: aBlock ]
    FileStream class >> oldFileNamed: file do: aBlock [ ^(self oldFileNamed: file) closeAfter: aBlock ]
    FileStream class >> newFileNamed: file do: aBlock [ ^(self newFileNamed: file) closeAfter: aBlock ]
    FileStream class >> forceNewFileNamed: file do: aBlock [ ^(self forceNewFileNamed: file) closeAfter: aBlock ]
    FileStream class >> readOnlyFileNamed: file do: aBlock [ ^(self read: file) closeAfter: aBlock ]
]
