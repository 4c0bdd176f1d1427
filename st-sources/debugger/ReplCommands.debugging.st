ReplCommands extend [
    debug: code [
        <command: 'debug CODE' help: 'run the code, and stop at its first statement'>
        self show: (Debugger debug: (self blockFor: code))
    ]
    break: text [
        <command: 'break PLACE' help: 'stop at CLASS>>SELECTOR or FILE:LINE, which "if CODE" may follow'>
        | parts breakpoint |
        parts := text searchRegex: '(?s)^(.*?)(?:\s+if\s+(.*))?$'.
        breakpoint := self breakpointAt: (parts at: 1).
        (parts at: 2) ifNotNil: [:code | self loaderFor: code. breakpoint condition: code].
        breakpoint setFor: terminal.
        stdout << 'Breakpoint ' << breakpoint printString; nl
    ]
    breaks: nothing [
        <command: 'breaks' help: 'list the breakpoints'>
        (Breakpoint all ifEmpty: [^terminal sayAside: 'There are no breakpoints.'])
            do: [:each | stdout << '  ' << each printString; nl]
    ]
    clear: which [
        <command: 'clear [N]' help: 'remove a breakpoint, by its number or its place, or all of them'>
        | chosen |
        chosen := Breakpoint all select: [:each | {''. each number printString. each name} includes: which].
        (chosen isEmpty and: [which notEmpty]) ifTrue: [self refuse: 'There is no breakpoint ' , which].
        chosen do: [:each | each clear]
    ]
    processes: nothing [
        <command: 'processes' help: 'list the program''s processes, and what each waits for'>
        processes := WeakArray withAll: self programProcesses.
        processes withIndexDo: [:each :number |
            stdout << (number printString padLeftTo: 3) << ' ' << (self nameOfProcess: each) << ' '.
            terminal sayAside: (self stateOf: each)]
    ]
    process: number [
        <command: 'process N' help: 'stop one of those in the debugger'>
        | process |
        process := (processes ifEmpty: [self programProcesses]) at: (self numberIn: number)
            ifAbsent: [self refuse: 'There is no process ' , number , '. :processes lists them.'].
        (process isNil or: [process isTerminated]) ifTrue: [self refuse: 'That process has ended'].
        process isActiveProcess ifTrue: [self refuse: 'This prompt is running in that process'].
        (terminal isSpeaker: process) ifTrue: [^terminal giveFloorTo: process].
        (Debugger isOpenIn: process) ifTrue: [self refuse: 'That process is stopped at another prompt'].
        process runsProgram ifFalse: [self refuse: 'That process is running nothing of the program''s'].
        Debugger interrupt: process on: terminal
    ]

    "Private"
    breakpointAt: place [
        | line method breakpoint |
        line := place copyAfterLast: $:.
        (self numberIn: line) = 0 ifTrue: [
            (place includesSubstring: '>>') ifFalse: [self refuse: 'Name a place, as Point>>x or shop.st:12'].
            method := self methodNamed: place.
            ^Breakpoint onMethod: method selector of: method methodClass].
        breakpoint := Breakpoint onLine: line asInteger of: (self fileNamed: (place copyUpToLast: $:)) pathString.
        breakpoint places isEmpty ifTrue: [self refuse: 'No loaded method or pending statement is at ' , place].
        ^breakpoint
    ]
    programProcesses [
        | main others |
        main := Processor mainProcess.
        others := Process allInstances asArray select: [:each | each ~~ main and: [each runsProgram]].
        ^{main} , (others sorted: [:a :b | (self nameOfProcess: a) <= (self nameOfProcess: b)])
    ]
    nameOfProcess: aProcess [
        ^(aProcess name ifNil: [aProcess == Processor mainProcess ifTrue: ['main'] ifFalse: ['unnamed']]) displayString
            , ' (priority ' , aProcess priority printString , ')'
    ]
    stateOf: aProcess [
        "What it waits for is told by the library's method that the program has called."
        | stack index |
        aProcess isActiveProcess ifTrue: [^'runs this prompt'].
        stack := aProcess suspendedContext ifNil: [^'has ended'] ifNotNil: [:context | context stack].
        index := stack findFirst: [:each | each isProgram].
        index = 0 ifTrue: [^aProcess isWaiting ifTrue: ['waits in the library'] ifFalse: ['is ready']].
        (Debugger isOpenIn: aProcess) ifTrue: [^'is stopped at ' , (stack at: index) printString].
        aProcess isWaiting ifFalse: [
            ^(aProcess isSuspended ifTrue: ['is suspended at '] ifFalse: ['is running at '])
                , (stack at: index) printString].
        ^'waits in ' , (stack at: (index - 1 max: 1)) methodName , ', at ' , (stack at: index) printString
    ]
]
