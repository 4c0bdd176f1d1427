TestCase subclass: ReloadingTest [
    | folder |
    <comment: 'A file or a folder that is loaded again keeps the state of the program.'>

    setUp [
        folder := FileReference newTemporaryDirectory.
        Smalltalk at: #Log put: OrderedCollection new
    ]
    tearDown [
        folder deleteAll.
        #(Base Shelf Other) do: [:name | (Smalltalk classNamed: name) ifNotNil: [:class | class removeFromSystem]]
    ]
    write: name as: text [ (folder / name) parent ensureCreateDirectory. (folder / name) contents: text ]
    load: name [ Smalltalk fileIn: folder / name ]
    load: name as: text [ self write: name as: text; load: name ]
    shelf: body [ self load: 'a.st' as: 'Object subclass: Shelf [ ' , body , ' ]' ]
    valueOf: name [ ^Shelf classVarNamed: name ]
    assertLogged: expected [ self assert: Log asArray equals: expected ]

    testAClassWithNoRecordIsKnownByItsMethodsFile [
        (SourceLoader named: 'old/a.st' bytes: 'Object subclass: Shelf [ gone [ ] ]' utf8Encoded) run.
        self shelf: 'added [ ]'.
        self assert: Shelf selectors equals: #(added)
    ]

    "Class variables"
    testOnlyAChangedInitializerRuns [
        self shelf: 'Items := OrderedCollection new. Limit := 1. Shelf class [ | made | made := 0 ]'.
        (self valueOf: #Items) add: 5.
        Shelf instVarNamed: #made put: 3.
        self shelf: 'Limit := 2. Items:=OrderedCollection "none yet"' , String crlf , ' new. Added := 7.
            Shelf class [ | made | made := 0 ]'.
        self assert: {(self valueOf: #Items) size. self valueOf: #Limit. self valueOf: #Added} equals: #(1 2 7).
        self assert: (Shelf instVarNamed: #made) equals: 3
    ]
    testSmallChangesAreChanges [
        #('#(1 - 1)' '#(1 -1)' '''a b''' '''a  b''' '''"a"''' '''"b"''' '#($" 1 $")' '#($" 2 $")' '#(a b)' '#(ab)')
            do: [:each |
                self shelf: 'Value := ' , each , '.'.
                self assert: (self valueOf: #Value) equals: (Smalltalk evaluate: each)]
    ]
    testAClassVariableThatLeftGoesAndOneThatMovedKeepsItsValue [
        self shelf: 'Items := OrderedCollection new. Old := 1.'.
        (self valueOf: #Items) add: 5.
        Shelf addClassVarName: #Mine.
        self load: 'a.st' as: 'Object subclass: Base [ Items := OrderedCollection new. ] Base subclass: Shelf [ ]'.
        self assert: {Shelf classVarNames. (Base classVarNamed: #Items) asArray} equals: #((Mine) (5))
    ]
    testAnotherFileThatDefinesTheClassKeepsValuesAndMethods [
        self shelf: 'Items := OrderedCollection new. Limit := 1. one [ ^1 ] version [ ^1 ]'.
        (self valueOf: #Items) add: 5.
        self load: 'b.st' as: 'Object subclass: Shelf [ Items := OrderedCollection new. Limit := 2. version [ ^2 ] ]'.
        self assert: {(self valueOf: #Items) size. self valueOf: #Limit. Shelf new one} equals: #(1 2 1).
        self load: 'a.st'.
        self assert: {(self valueOf: #Items) size. self valueOf: #Limit. Shelf new version} equals: #(1 1 1)
    ]
    testARemovedClassLoadsAfresh [
        self load: 'a.st' as: 'Object subclass: Shelf [ Limit := 1. one [ ^1 ] ] Log add: #ran'.
        self load: 'b.st' as: 'Shelf extend [ two [ ^2 ] ]'.
        Shelf removeFromSystem.
        self load: 'a.st'; load: 'b.st'.
        self assert: {self valueOf: #Limit. Shelf selectors} equals: #(1 (one two)); assertLogged: #(ran ran)
    ]

    "Statements and initialize"
    testOnlyNewStatementsRun [
        self load: 'a.st' as: 'Object subclass: Shelf [ ] | kept | kept := 4. Log add: 1. Log add: 2.'.
        self load: 'a.st' as: 'Object subclass: Shelf [ ] | kept more | kept := 4. Log add: 1; add: kept.
            Log   add: 2. Log add: 2.'.
        self assertLogged: #(1 2 1 4 2)
    ]
    testAFileOfStatementsAloneRunsEachTimeUnlessItIsPartOfAFolder [
        self load: 'a.st' as: 'Log add: 1'; load: 'a.st'; assertLogged: #(1 1).
        self load: '.'; load: '.'; assertLogged: #(1 1 1)
    ]
    testAFileThatAStatementLoadsIsLoadedAgain [
        self write: 'a.st' as: 'Object subclass: Shelf [ version [ ^1 ] ]'.
        self load: 'b.st' as: 'Object subclass: Other [ ]
            FileStream fileIn: ' , (folder / 'a.st') pathString printString.
        self write: 'a.st' as: 'Object subclass: Shelf [ version [ ^2 ] ]'; load: 'b.st'.
        self assert: Shelf new version equals: 2
    ]
    testInitializeRunsIfItChangedInEachForm [
        #('Object subclass: Shelf [ Shelf class >> initialize [ Log add: % ] ]'
          'Class { #name : #Shelf, #superclass : #Object } Shelf class >> initialize [ Log add: % ]'
          'Object subclass: #Shelf instanceVariableNames: '''' classVariableNames: '''' package: ''x''!
           !Shelf class methodsFor: ''x''! initialize Log add: %! ! Shelf initialize!') do: [:text |
            Log removeAll.
            #('1' '1' '1 "again"' '2') do: [:each | self load: 'a.st' as: (text copyReplaceAll: '%' with: each)].
            self assertLogged: #(1 2).
            Shelf removeFromSystem]
    ]

    "Methods"
    testMethodsThatLeftGoAndOthersStay [
        self shelf: 'gone [ ] kept [ ] Shelf class >> gone [ ]'.
        self load: 'b.st' as: 'Shelf extend [ | extra | extra [ ] ]'.
        Shelf compile: 'mine'.
        self shelf: '| added | kept [ ]'.
        self assert: {Shelf selectors. Shelf class selectors. Shelf instVarNames}
            equals: #((extra kept mine) () (added extra))
    ]
    testWhatTheProgramChangedStaysUntilTheFileChangesIt [
        self shelf: '<comment: ''old''> a [ ^1 ] b [ ^1 ] c [ ^1 ] d [ ^1 ]'.
        Shelf compile: 'a ^#mine'; compile: 'b ^#mine'; removeSelector: #c; compile: 'd ^#mine'; comment: 'mine'.
        self shelf: '<comment: ''old''> a [ ^1 ] b [ ^2 ] c [ ^1 ]'.
        self assert: {Shelf new a. Shelf new b. Shelf new respondsTo: #c. Shelf new d. Shelf comment}
            equals: #(mine 2 false mine 'mine')
    ]
    testAnOverrideThatLeftGivesWayToTheOriginal [
        self shelf: 'a [ ^1 ]'.
        self load: 'b.st' as: 'Shelf extend [ a [ ^2 ] ] Point extend [ transposed [ ^0 ] novel [ ] ]'.
        self load: 'b.st' as: '"Nothing."'.
        self assert: {Shelf new a. (1 @ 2) transposed. (Point >> #transposed) isLibrary. Point includesSelector: #novel}
            equals: {1. 2 @ 1. true. false}
    ]
    testAClassThatLeftStaysWhole [
        self shelf: '| a | Limit := 1. one [ ^1 ]'; load: 'a.st' as: 'Object subclass: Other [ ]'.
        self assert: {Shelf instVarNames. self valueOf: #Limit. Shelf new one} equals: #((a) 1 1).
        Shelf classVarNamed: #Limit put: 2.
        self load: 'b.st' as: 'Object subclass: Shelf [ | a | Limit := 1. ]'.
        self assert: (self valueOf: #Limit) equals: 2
    ]

    "Folders"
    testThingsMayMoveBetweenTheFilesOfAFolder [
        self write: 'a.st' as: 'Object subclass: Shelf [ Limit := 1. one [ ^1 ] gone [ ] ] Log add: 1'.
        self write: 'b.st' as: 'Shelf extend [ two [ ^2 ] ]'; write: 'c.st' as: 'Shelf extend [ deleted [ ] ]'.
        self load: '.'.
        Shelf classVarNamed: #Limit put: 2.
        (folder / 'c.st') delete.
        self write: 'a.st' as: 'Shelf extend [ one [ ^1 ] ]'.
        self write: 'b.st' as: 'Object subclass: Shelf [ Limit := 1. two [ ^2 ] ] Log add: 1'; load: '.'.
        self assert: {Shelf selectors. self valueOf: #Limit} equals: #((one two) 2); assertLogged: #(1)
    ]
    testAFolderIsKnownAfterItMovedAndAFileAfterItIsRenamed [
        self write: 'v1/src/a.st' as: 'Object subclass: Shelf [ one [ ] two [ ] ]'.
        self write: 'v1/setup.st' as: 'Log add: 1'; load: 'v1'.
        folder / 'v1' copyAllTo: folder / 'v2'.
        self write: 'v2/src/a.st' as: 'Object subclass: Shelf [ one [ ] ]'; load: 'v2'.
        self assert: Shelf selectors equals: #(one); assertLogged: #(1).
        (folder / 'v2/src/a.st') delete.
        self load: 'b.st' as: 'Object subclass: Shelf [ three [ ] ]'; assert: Shelf selectors equals: #(three)
    ]
    testTheRecordSaysWhatEachFileDefined [
        | record |
        self load: 'a.st' as: 'Object subclass: Shelf [ one [ ] ] Object subclass: Other [ ]'.
        record := LoadedFile at: (folder / 'a.st') canonicalize pathString.
        self assert: record classes equals: {Shelf. Other}; assert: (LoadedFile definerOf: Other) identicalTo: record
    ]

    "Instances"
    testAMigrationRunsOnceInEachForm [
        #('Object subclass: Shelf [ | % | % ]' '% [ % ]'
          'Class { #name : #Shelf, #superclass : #Object, #instVars : [ ''%'' ] } %' 'Shelf >> % [ % ]'
          'Object subclass: #Shelf instanceVariableNames: ''%'' classVariableNames: '''' package: ''x''! %'
          '!Shelf methodsFor: ''x''! % %! !'
          'Object << #Shelf slots: { #% }; package: ''x''! %' '!Shelf methodsFor: ''x''! % %! !')
            pairsDo: [:class :method | | shelf migration |
                self load: 'a.st' as: (self fill: class with: {'old'. self fill: method with: #('fill' 'old := 21')}).
                shelf := Shelf new fill.
                migration := self fill: method with: #('double' '<migration> new := (self instVarNamed: #old) * 2').
                2 timesRepeat: [self load: 'a.st' as: (self fill: class with: {'new'. migration})].
                self assert: {Shelf instVarNames. Shelf selectors. shelf instVarNamed: #new}
                    equals: #((new) (double) 42).
                Shelf removeFromSystem]
    ]
    fill: text with: parts [
        | rest |
        rest := parts readStream.
        ^text copyWithRegex: '%' matchesTranslatedUsing: [:each | rest next]
    ]
    testAMigrationLeavesNewInstancesAlone [
        | shelf |
        self shelf: '| n | initialize [ n := 1 ] n [ ^n ]'.
        shelf := Shelf new.
        self shelf: '| n | initialize [ n := 100 ] n [ ^n ] scale [ <migration> n := n * 100 ] Default := Shelf new.'.
        self assert: {shelf n. (self valueOf: #Default) n} equals: #(100 100)
    ]
    testAMigrationCanReadWhatTheOldSuperclassHad [
        | shelf |
        self load: 'a.st' as: 'Object subclass: Base [ | a | initialize [ a := 1 ] ] Base subclass: Shelf [ ]'.
        shelf := Shelf new.
        self shelf: '| b | b [ ^b ] move [ <migration> b := self instVarNamed: #a ]'.
        self assert: {shelf b. Shelf allInstVarNames} equals: #(1 (b))
    ]
    testAMigrationReachesTheInstancesOfClassesThatComeToInheritIt [
        | shelf |
        self shelf: '| a | initialize [ a := 1 ]'.
        shelf := Shelf new.
        self load: 'a.st' as: 'Object subclass: Base [ | b | b [ ^b ] move [ <migration> b := self instVarNamed: #a ] ]
            Base subclass: Other [ ] Other subclass: Shelf [ ]'.
        self assert: {shelf b. Shelf allInstVarNames} equals: #(1 (b))
    ]
    testVariablesKeepTheirValuesAsTheyMoveUpOrDown [
        | shelf |
        self load: 'a.st' as: 'Object subclass: Base [ | a | ]
            Base subclass: Shelf [ | b | initialize [ a := 1. b := 2 ] ] Shelf extend [ | c | ]'.
        shelf := Shelf new instVarNamed: #c put: 3; yourself.
        self load: 'a.st' as: 'Object subclass: Base [ | b | ]
            Base subclass: Shelf [ | a | all [ ^{a. b. c} ] ] Shelf extend [ | c | ]'.
        self assert: {shelf all. Shelf allInstVarNames} equals: #((1 2 3) (b a c))
    ]
    testSetsFollowANewHash [
        | shelves set |
        self shelf: '| n | n: it [ n := it ] key [ ^n ] hash [ ^self key hash ]'.
        shelves := (1 to: 20) collect: [:each | Shelf new n: each].
        set := shelves asSet.
        self shelf: '| n | key [ ^n printString ] hash [ ^self key hash ]'.
        self assert: (set includesAll: shelves)
    ]

    "Failures"
    testAFailedLoadGoesOnWhereItStopped [
        | text |
        text := 'Object subclass: Shelf [ A := Log add: #a. B := %. C := Log add: #c.
            Shelf class >> initialize [ Log add: #initialize ] ] Log add: #end'.
        self should: [self load: 'a.st' as: (self fill: text with: #('1 / 0'))] raise: ZeroDivide.
        self load: 'a.st' as: (self fill: text with: #('1')); load: 'a.st'; assertLogged: #(a c end initialize)
    ]
    testAFailedMigrationLosesNothingAndSeesEachInstanceOnce [
        | shelves text |
        self shelf: '| old | old: it [ old := it ]'.
        shelves := #(1 0 2) collect: [:each | Shelf new old: each].
        text := '| new | new [ ^new ] move [ <migration> new := 6 / ((self instVarNamed: #old) %). Log add: self ]'.
        self should: [self shelf: (self fill: text with: #('+ 0'))] raise: ZeroDivide.
        self shelf: (self fill: text with: #('max: 1')).
        self assert: {shelves collect: #new. Log size. Shelf instVarNames} equals: #((6 6 3) 3 (new))
    ]
    testASyntaxErrorChangesNothing [
        self shelf: 'one [ ^1 ]'; should: [self shelf: 'two [ ^) ]'] raise: SyntaxError.
        self assert: Shelf selectors equals: #(one).
        self shelf: 'two [ ^2 ]'; assert: Shelf selectors equals: #(two)
    ]
]
