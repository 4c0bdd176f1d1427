SystemDictionary extend [
    require: path [
        "Loads a file or a folder as -l does, unless that has been done. The path starts from the file that says this."
        | caller |
        caller := thisContext stack detect: [:each | each isProgram] ifNone: [thisContext sender].
        RequiredFiles load: (path isString ifTrue: [path] ifFalse: [path pathString]) from: caller method sourceFile
    ]
    scriptFile [
        "The script, the image or the built program that was run, with links followed. Nil if there is none."
        | file |
        file := (Launcher programPath ifNil: [^nil]) asFileReference.
        ^file isPlainFile ifTrue: [file canonicalize]
    ]
    programName [
        "As it was called, without the folder."
        ^(Launcher programName ifNil: ['tenure']) asFileReference basename
    ]

    fail: text [ "Ends the program with status 1, and that one line on standard error." ^self fail: text status: 1 ]
    fail: text status: status [ ^(ProgramFailure new exitStatus: status) signal: text ]
]
