ImageTestCase subclass: SavedStateTest [
    <comment: 'I test that each kind of state comes back, in another process and at other addresses.'>

    testObjectsOfEveryShape [
        self after: 'make := [{1e300. 3 raisedTo: 99. 2/3. ''é€''. (String new: 3) at: 2 put: $€; yourself. #sym.
                #(). ByteArray new: 99999 withAll: 7. WordArray new: 301 withAll: 5.
                (1 to: 30000) collect: #printString. (1 to: 300) collect: [:size | Array new: size withAll: size]}].
                all := make value. ring := Array new: 1. ring at: 1 put: ring'
            resuming: '{all = make value. ring first == ring. all sixth == ''sym'' asSymbol}'
            answers: '#(true true true)'
    ]
    testClassesMethodsAndClosures [
        self after: 'Object subclass: Counter [ | n | Total := 5. next [ "Counts." ^n := (n ifNil: [Total]) + 1 ] ].
                counter := Counter new next; yourself. tick := [:n | | m | m := n. [m := m + 1]] value: 10. tick value'
            resuming: '{counter next. tick value. (Counter >> #next) comment}'
            answers: '#(7 12 ''Counts.'')'
    ]
    testLiteralsStayReadOnly [
        self after: 'text := ''abc'''
            resuming: '[text at: 1 put: $x] on: Error do: #class'
            answers: 'ModificationForbidden'
    ]
    testIdentityHashesStayAndNewOnesDiffer [
        self after: 'old := (1 to: 50) collect: [:i | Object new]. hashes := old collect: #identityHash.
                set := old asIdentitySet'
            resuming: '{(old collect: #identityHash) = hashes. set includesAll: old.
                (1 to: 50) anySatisfy: [:i | hashes includes: Object new identityHash]}'
            answers: '#(true true false)'
    ]
    testWeakSlotsAndEphemerons [
        self after: 'held := Object new. weak := WeakArray with: held with: Object new.
                table := WeakKeyDictionary new. table at: held put: {held}'
            resuming: 'before := {weak first == held. weak last. table size}. held := nil. Smalltalk garbageCollect.
                before , {weak first. table size}'
            answers: '#(true nil 1 nil 0)'
    ]
    testFinalizationRegisteredOrAlreadyDue [
        self after: 'log := OrderedCollection new.
                Object subclass: Mortal [ | name | name: x [ name := x ] finalize [ (Smalltalk at: #Log) add: name ] ].
                Log := log. later := Mortal new name: #later; addToBeFinalized; yourself.
                Mortal new name: #due; addToBeFinalized. nil'
            resuming: 'later := nil. Smalltalk garbageCollect. Processor finalizeCycle. log asArray'
            answers: '#(#due #later)'
    ]
    testFixedObjects [
        self after: 'all := (1 to: 900) collect: [:i | (Array new: 40 withAll: i printString) makeFixed].
                all := all select: [:each | each first last = $7]. loose := Array new: 2'
            resuming: '{all count: #isFixedInMemory. all last last. loose isFixedInMemory}'
            answers: '#(90 ''897'' false)'
    ]
    testMemoryPolicy [
        self after: 'MemoryPolicy subclass: Frugal [ ].
                ObjectMemory installMemoryPolicy: (Frugal new memoryUpperBound: 50000000; yourself)'
            resuming: '{ObjectMemory currentMemoryPolicy class name. ObjectMemory upperBound}'
            answers: '#(#Frugal 50000000)'
    ]
    testSuspendedProcesses [
        self after: 'gate := Semaphore new. log := OrderedCollection new.
                deep := [:n | n = 0 ifTrue: [gate wait. Error signal. 0] ifFalse: [(deep value: n - 1) + 1]].
                [[[deep value: 5000] ensure: [log add: #unwound]] on: Error do: [:e | log add: #caught]] fork.
                [log add: ([deep value: 5000] on: Error do: [:e | e retryUsing: [7]])] fork.
                idle := [Processor activeProcess suspend. log add: #resumed] fork.
                Processor yield. idle signalException: Notification new. [log add: #ready] forkAt: 39'
            resuming: 'gate signal; signal. idle resume. [log size < 5] whileTrue: [(Delay forMilliseconds: 1) wait].
                log asArray'
            answers: '#(#caught #unwound 7 #resumed #ready)'
    ]
    testFramesOfOptimizedCode [
        | code |
        code := 'gate := Semaphore new. done := Semaphore new.
            sum := [:pause | (1 to: 60000) inject: 0 into: [:total :n | n = 50000 ifTrue: [pause value]. total + n]].
            [forked := sum value: [gate wait]. done signal] fork. forked := Processor yield.
            own := sum value: [Smalltalk snapshot: ''a.image'']'.
        self assert: (self tenure: {'--jit-stress'. '-e'. code}) prints: ''.
        self assert: (self resume: 'gate signal. done wait. {own. forked}') prints: '#(1800030000 1800030000)'
    ]
    testDelaysKeepTheTimeThatTheyHadLeft [
        "However long the image has lain, a shorter delay that starts on resuming ends first."
        self assert: (self tenure: {'-e'. 'log := OrderedCollection new. done := Semaphore new.
            [:saved | saved ifTrue: [(Delay forMilliseconds: 1) wait. log add: #new]]
                value: ([[(Delay forMilliseconds: 700) wait. log add: #old. done signal] forkAt: 50.
                    Smalltalk snapshot: ''a.image''] valueUnpreemptively)'}) prints: ''.
        (Delay forMilliseconds: 750) wait.
        self assert: (self resume: 'done wait. log asArray') prints: '#(#new #old)'
    ]
    testFilesComeBackClosed [
        self after: 'out := ''out.txt'' asFile writeStream << 12. in := FileStream read: ''out.txt'''
            resuming: '{in closed. [out << 3] on: FileException do: #messageText}'
            answers: '#(true ''out.txt was open when this image was saved, and is closed now'')'.
        self assert: (folder / 'out.txt') contents equals: '12'
    ]
    testWaitForADescriptorEndsAndStandardInputIsTheNewOne [
        | words |
        self save: 'done := Semaphore new. ends := Posix openPipe.
            pipe := FileStream on: ends first name: ''pipe'' mode: ''r''.
            [answer := [pipe next] on: FileException do: #cause. done signal] fork. Processor yield. stdin atEnd'.
        words := self command , #('-i' 'a.image' '-p' 'done wait. {answer. stdin nextLine}').
        self assert: (self run: words input: 'new')
            prints: '#(#EBADF ''new'')'
    ]
    testHooksRunInsideTheLibrarys [
        self after: 'Object subclass: App [
                    Log := nil.
                    App class >> log [ ^Log ]
                    App class >> shutDown [ Log << ''down'' ]
                    App class >> startUp [ Log := ''log'' asFile appendStream ] ].
                Smalltalk addToStartUpList: App; addToShutDownList: App. App startUp'
            resuming: 'App log << ''up''; flush. ''log'' asFile contents'
            answers: '''downup'''
    ]
    testGarbageAndTheCommandLineAreLeftOut [
        | code words |
        code := 'Smalltalk arguments size. ''4-HSUH'' reversed. OSEnvironment current asDictionary. nil'.
        words := #('env' 'X=HUSH-2') , self command , {'--save'. 'a.image'. '-e'. code. 'HUSH-1'}.
        self assert: (self run: words input: '') prints: ''.
        #('HUSH-1' 'HUSH-4' '4-HSUH' 'HUSH-2') do: [:each | self deny: (self imageHas: each) description: each].
        self tenure: #('-e' 'Smalltalk arguments' '-e' 'Smalltalk snapshot: ''a.image''' '-e' '''HUSH-3''' 'HUSH-1').
        self assert: (self imageHas: 'snapshot: ''a.image''').
        self deny: (self imageHas: 'HUSH-1'); deny: (self imageHas: 'HUSH-3')
    ]
    testHooksMayTakeAnArgument [
        self after: 'Object subclass: App [
                    Log := OrderedCollection new.
                    App class >> log [ ^Log asArray ]
                    App class >> shutDown: isQuitting [ Log add: isQuitting ]
                    App class >> startUp: isResuming [ Log add: isResuming ] ].
                Smalltalk addToStartUpList: App; addToShutDownList: App'
            resuming: 'App log'
            answers: '#(false true)'
    ]
]
