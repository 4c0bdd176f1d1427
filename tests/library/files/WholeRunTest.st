ScratchFolderTest subclass: WholeRunTest [
    <comment: 'I test what shows only from outside a run, by starting Tenure again.'>

    shell: line with: code [
        "The line finds the command in $0 and the code in $1."
        ^(OSCommand arguments: {'sh'. '-c'. line. '/proc/self/exe' asFileReference canonicalize pathString. code})
            directory: folder;
            run
    ]
    runCode: code [ ^self shell: '"$0" -e "$1"' with: code ]
    runFile [ ^self shell: '"$0" "$1"' with: file basename ]

    testOutputAndDiagnosticsStayInOrder [
        self assert: (self shell: '"$0" -e "$1" 2>&1'
            with: 'stdout << 1. stderr << 2. Transcript << 3. stderr << 4') output
            equals: '1234'
    ]
    testClosedPipeEndsQuietly [
        | run |
        run := self shell: '{ "$0" -e "$1"; echo $? >&2; } | head -n 1' with: '[7 printNl] repeat'.
        self assert: run output lines equals: #('7'); assert: run errorOutput lines equals: #('0')
    ]
    testFailedWriteAtExit [
        {self shell: '"$0" -e "$1" >/dev/full' with: '7 printNl'. self runCode: '''/dev/full'' asFile writeStream << 7'}
            do: [:run | self assert: run status equals: 1; assert: (run errorOutput includesSubstring: 'No space left')]
    ]
    testOpenFilesAreFlushedAtExit [
        #('' 'Smalltalk exit: 4' 'nil foo') do: [:ending |
            self runCode: 'out := ''café.txt'' asFile appendStream << 7. ' , ending].
        self assert: file contents equals: '777'
    ]
    testDroppedFilesGiveBackTheirDescriptors [
        self shell: 'ulimit -n 32; "$0" -e "$1"' with: '200 timesRepeat: [''café.txt'' asFile appendStream << 7]'.
        self assert: file size equals: 200
    ]
    testWaitingForInputLetsOthersRun [
        | run |
        run := self
            shell: '{ until [ -e go ]; do sleep 0.01; done; echo in; } | "$0" -e "$1"'
            with: '[''go'' asFile createFile] fork. stdin nextLine displayNl'.
        self assert: run output lines equals: #('in')
    ]
    testOutputIsFlushedWhenTheProgramIsIdle [
        | run |
        run := self
            shell: '{ until [ -s out ] && [ -s log ]; do sleep 0.01; done; touch go; } & "$0" -e "$1" >out'
            with: 'stdout << 1. log := ''log'' asFile writeStream << 2.
                [''go'' asFile exists] whileFalse: [0.01 seconds wait]'.
        self assert: run succeeded
    ]
    testStandardStreamsTakeCodecs [
        | run |
        run := self shell: '"$0" -e "$1" | gunzip' with: 'stdout gzip; encoding: #latin1; << $é'.
        self assert: run outputBytes equals: #[233].
        run := self shell: 'printf "\351" | gzip | "$0" -p "$1"' with: 'stdin gzip; encoding: #latin1; next'.
        self assert: run output lines equals: #('$é')
    ]
    testAHandledSignalDoesNotEndTheRun [
        | run |
        run := self runCode: 'heard := Semaphore new. kill := [OSCommand run: #(''sh'' ''-c'' ''kill $PPID'')].
            Smalltalk onSignal: #TERM do: [1 print. Smalltalk removeSignalHandler: #TERM. heard signal].
            kill value. heard wait. kill value. 1 minute wait'.
        self assert: run output equals: '1'; assert: run status equals: 143
    ]
    testAFailedFutureThatNoOneAsksFailsTheRun [
        | run |
        run := self runCode: '[1 / 0] future wait. [[nil foo] future value] on: Error do: []'.
        self assert: run status equals: 1; assert: (run errorOutput includesSubstring: 'ZeroDivide').
        self deny: (run errorOutput includesSubstring: 'MessageNotUnderstood')
    ]
    testSavedImage [
        | run |
        file contents: 'text'.
        self shell: 'printf "a\nb\n" | "$0" --save image -e "$1"'
            with: 'Smalltalk at: #Kept put: ''café.txt'' asFile readStream. Kept next. stdin nextLine displayNl'.
        run := self shell: 'echo c | "$0" -i image -e "$1"' with: 'stdin nextLine displayNl. Kept next'.
        self assert: run output lines equals: #('c').
        self assert: (run errorOutput includesSubstring: 'was open when this image was saved')
    ]

    testSourceAsPeopleSaveIt [
        | lines |
        lines := #('Object subclass: Año [ größe [ ^''a' 'λ'' size ] ]' 'Año new größe printNl.' 'nil foo').
        {String lf. String crlf. Character cr asString} do: [:end |
            {''. String value: 16rFEFF} do: [:mark |
                #('"first"' '#!/usr/bin/env tenure') do: [:first | | run |
                    file contents: mark , (end join: {first} , lines).
                    run := self runFile.
                    self assert: run output lines equals: #('3').
                    self assert: (run errorOutput includesSubstring: 'café.txt:5')]]]
    ]
    testSourceThatIsNotUtf8 [
        | run |
        file contents: '1 printNl.\''café'' printNl' withCRs asByteArray.
        run := self runFile.
        self assert: run status equals: 1; assert: run output equals: ''.
        self assert: ('*café.txt:2:*UTF-8*' match: run errorOutput)
    ]
    testHangUpUnwindsAndFlushesUnlessItIsIgnored [
        | code |
        code := '[1 print. OSCommand run: #(''sh'' ''-c'' ''kill -HUP $PPID''). 100 milliSeconds wait. 2 print]
            ensure: [3 print]'.
        self assert: (self shell: 'env --default-signal=HUP "$0" -e "$1"' with: code) output equals: '13'.
        self assert: (self shell: 'nohup "$0" -e "$1"' with: code) output equals: '123'
    ]
    testNoTestCutsTheRunShort [
        | run |
        file contents: 'TestCase subclass: Cut [
            testA [ Exception new signal ] testB [ Processor activeProcess terminate ] testC [ self assert: true ] ]'.
        run := self shell: '"$0" --test "$1"' with: file basename.
        self assert: run output lines last equals: '1 passed, 2 failed'; assert: run status equals: 1
    ]
]
