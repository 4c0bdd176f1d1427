TestCase subclass: LoadingTest [
    | folder |
    <comment: 'Files in the three source forms load as one package, whatever their order.'>

    setUp [ folder := FileReference newTemporaryDirectory ]
    tearDown [
        folder deleteAll.
        #(Top Pool) do: [:name | (Smalltalk classNamed: name) ifNotNil: [:class | class removeFromSystem]]
    ]
    write: name as: text [ (folder / name) parent ensureCreateDirectory. (folder / name) contents: text ]
    command [ ^'/proc/self/exe' asFileReference canonicalize pathString ]
    tenure: arguments [ ^(OSCommand arguments: {self command} , arguments) directory: folder; run ]

    testAFolderInTheWorstOrder [
        self write: 'a/Top.extension.st' as: 'Extension { #name : #Top } Top >> extra [ ^Missing ]'.
        self write: 'a/package.st' as: 'Package { #name : #Things }'.
        self write: 'b.st' as: '"Lowest." Class { #name : #Low, #superclass : #Middle, #instVars : [ ''c'' ],
            #classInstVars : [ ''tag'' ], #pools : [ ''Pool'' ] }
            Low class >> initialize [ Log add: #low. tag := Limit ] Low class >> tag [ <mark: 1> ^tag ]'.
        self write: 'c.pck.st' as: '''From Cuis''! !provides: ''Things'' 1 0!
            Top subclass: #Middle instanceVariableNames: ''b'' classVariableNames: '''' poolDictionaries: ''''
                category: ''Things''!
            !Middle class methodsFor: ''x'' stamp: ''y''! initialize Log add: #middle! !'.
        self write: 'd.st' as: 'Object subclass: Top [ | a | Log := OrderedCollection new.
            Top class >> initialize [ Log add: #top ] ]'.
        self write: 'e.st' as: 'SharedPool subclass: Pool [ Limit := nil. Pool class >> initialize [ Limit := 9 ] ]'.
        self write: 'notes.txt' as: 'not Smalltalk ]'; write: '.hidden.st' as: ']'.
        FileStream fileIn: folder pathString.
        self assert: (Top classVarNamed: #Log) asArray equals: #(top middle low).
        self assert: {Low allInstVarNames. Low tag. Low comment} equals: #((a b c) 9 'Lowest.').
        self assert: (Pragma allNamed: #mark: in: Low class) size equals: 1.
        self should: [Low new extra] raise: UndefinedVariable
    ]
    testInitializeRunsOnceIfTheFileSendsIt [
        self write: 'a.st' as: 'Object subclass: Top [ N := 0. Top class >> initialize [ N := N + 1 ] ] Top initialize'.
        Smalltalk fileIn: folder / 'a.st'.
        self assert: (Top classVarNamed: #N) equals: 1
    ]
    testInitializeWaitsForTheClassesThatItNamesButNotForSubclasses [
        self write: 'a.st' as: 'Object subclass: Top [ ]
            Top subclass: Early [ Early class >> initialize [ Pool log: Late. Pool log: Lower. Pool log: self ] ]
            Early subclass: Lower [ Lower class >> initialize [ Pool log: self ] ]
            Top subclass: Late [ Late class >> initialize [ Early yourself. Pool log: #late ] ]
            Object subclass: Pool [ Log := OrderedCollection new. Pool class >> log: it [ Log add: it asString ] ]'.
        Smalltalk fileIn: folder.
        self assert: (Pool classVarNamed: #Log) asArray equals: #('late' 'Late' 'Lower' 'Early' 'Lower')
    ]
    testAnExtensionOfAnAbsentClassIsLeftOutWithOneWarning [
        | warnings |
        self write: 'a.st' as: 'Extension { #name : #Absent } Absent >> a [ ] Absent class >> b [ ]'.
        self write: 'b.st' as: '!Gone methodsFor: ''*Things''! c ^1! !'.
        self write: 'c.st' as: 'Class { #name : #Top, #superclass : #PackageManifest }'.
        warnings := OrderedCollection new.
        [Smalltalk fileIn: folder] on: Warning do: [:warning | warnings add: warning messageText. warning resume].
        self assert: (warnings collect: [:each | each copyAfterLast: $/]) asArray equals: #(
            'a.st:1: there is no class named Absent, so its extension is left out'
            'b.st:1: there is no class named Gone, so its extension is left out').
        self assert: Top superclass equals: PackageManifest.
        self write: 'b.st' as: '!Gone methodsFor: ''accessing''! c ^1! !'.
        self should: [Smalltalk fileIn: folder / 'b.st'] raise: SourceError
    ]
    testHabitsOfOtherSmalltalks [
        self write: 'a.st' as: 'PackageLoader fileInPackage: #SUnit.
            ByteString subclass: Top [ <shape: #character>
                Top class >> sum [ | a b | a _(1 + 2). b _#(4). ^a + b first ] ]'.
        Smalltalk fileIn: folder.
        self assert: {Top sum. Top superclass} equals: {7. String}.
        self should: [PackageLoader fileInPackage: 'Sockets'] raise: Error
    ]
    testLoadingAgainKeepsInstances [
        | instance |
        self write: 'a.st' as: 'Object subclass: Top [ | a | initialize [ a := 1 ] a [ ^a ] ]'.
        Smalltalk fileIn: folder.
        instance := Top new.
        self assert: instance a equals: 1.
        self write: 'a.st' as: 'Object subclass: Top [ | z a | a [ ^a + 1 ] ]'.
        Smalltalk fileIn: folder.
        self assert: instance a equals: 2
    ]
    testASyntaxErrorAnywhereLoadsNothing [
        self write: 'a.st' as: 'Object subclass: Top [ ]'; write: 'b.st' as: '3 + )'.
        self should: [Smalltalk fileIn: folder] raise: SyntaxError.
        self deny: (Smalltalk includesKey: #Top)
    ]
    testWhatCannotBeLoadedSaysWhy [
        #('Absent subclass: Top [ ]' 'no class named Absent' 'Transcript extend [ ]' 'not a class'
          'Object subclass: Top [ <uses: Object> ]' 'Object is not a trait' 'Top := 1.
              Namespace current: Top [ ]' 'Top is already')
            pairsDo: [:text :why |
                self write: 'a.st' as: text.
                self should: [Smalltalk fileIn: folder] raise: SourceError
                    whoseDescriptionIncludes: why description: why]
    ]

    testOptionsEndAtTheScript [
        self write: 'test' as: 'Smalltalk arguments printNl'.
        self assert: (self tenure: #('test' '-e' '--' '' '--help')) output lines
            equals: #('#(''-e'' ''--'' '''' ''--help'')').
        self assert: (self tenure: #('-p' '-3 abs' '--print=4' '-l' 'test' '--' '-x')) output lines
            equals: #('#(''-x'')' '3' '4')
    ]
    testAClosedPipeDoesNotHideAFailure [
        | line |
        line := '{ "$0" -e "[nil foo] fork. Processor yield. [1 printNl] repeat"; echo $? >status; } | head -n 1'.
        (OSCommand arguments: {'sh'. '-c'. line. self command}) directory: folder; run.
        self assert: (folder / 'status') lines asArray equals: #('1')
    ]
    testBadUsage [
        #(('--nonsense') ('-p') ('--eden' 'big') ('--test'))
            do: [:each | self assert: (self tenure: each) status equals: 2].
        self assert: (self tenure: #('absent.st')) errorOutput lines
            equals: #('FileDoesNotExistException: cannot open absent.st: No such file or directory')
    ]
]
