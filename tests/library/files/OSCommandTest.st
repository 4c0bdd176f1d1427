ScratchFolderTest subclass: OSCommandTest [
    testArgumentsStayText [
        self assert: (OSCommand run: #('printf' '%s|' '$HOME; *' 'λ' '')) output equals: '$HOME; *|λ||'.
        self should: [OSCommand run: 'ls -l'] raise: InvalidArgument
    ]
    testStatusAndErrorOutput [
        | command |
        command := OSCommand run: #('sh' '-c' 'echo oops >&2; exit 3').
        self assert: {command status. command output. command errorOutput trimBoth} equals: #(3 '' 'oops').
        self assert: (OSCommand run: #('sh' '-c' 'kill -PIPE $$')) status equals: 141
    ]
    testMissingProgram [
        self should: [OSCommand run: {file pathString}] raise: FileDoesNotExistException saying: 'cannot run'
    ]
    testMoreThanAPipeHolds [
        | text command |
        text := String new: 300000 withAll: $é.
        command := (OSCommand arguments: #('tee' '/dev/stderr')) input: text; run.
        self assert: command output = text; assert: command errorOutput = text.
        self assert: ((OSCommand arguments: #('true')) input: text; run) succeeded
    ]
    testOtherProcessesRunMeanwhile [
        [file contents: ''] fork.
        self assert: ((OSCommand arguments: #('sh' '-c' 'until [ -e café.txt ]; do sleep 0.01; done'))
            directory: folder; run) succeeded
    ]
    testEnvironment [
        | environment |
        environment := OSEnvironment current.
        environment at: 'TENURE_TEST' put: 'a=é'.
        self assert: (Smalltalk getenv: 'TENURE_TEST') equals: 'a=é'.
        self assert: (environment asDictionary at: 'TENURE_TEST') equals: 'a=é'.
        self assert: (OSCommand run: #('printenv' 'TENURE_TEST')) output trimBoth equals: 'a=é'.
        environment removeKey: 'TENURE_TEST'.
        self assert: (Smalltalk getenv: 'TENURE_TEST') isNil
    ]
]
