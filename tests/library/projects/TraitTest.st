SourceFolderTest subclass: TraitTest [
    <comment: 'A class has the methods and variables of its traits as if they were its own.'>

    setUp [
        super setUp.
        self load: 'traits.st' as: 'Trait subclass: TA [ a [ ^#a ] both [ ^#fromA ] TA class >> kind [ ^#classA ] ]
            Trait subclass: TB [ b [ ^#b ] both [ ^#fromB ] TB class >> other [ ^#classB ] ]'
    ]
    use: composition [ ^(Object subclass: #User uses: composition) new ]

    "Composing"
    testAConflictIsAnErrorWhenItIsSent [
        | user |
        user := self use: TA + TB.
        self assert: {user a. user b. User kind. User other} equals: #(a b classA classB).
        self should: [user both] say: 'User gets #both from both TA and TB'.
        TB removeSelector: #both.
        self assert: user both equals: #fromA
    ]
    testAnExclusionIsAboutTheLastTraitThatHasTheSelector [
        self assert: (self use: TA + TB - {#both}) both equals: #fromA.
        self assert: (self use: TA - {#both} + TB) both equals: #fromB.
        self deny: ((self use: TA + TB - #(a)) respondsTo: #a).
        self assert: (self use: (TA + TB withPrecedenceOf: TA)) both equals: #fromA
    ]
    testAnAliasFollowsItsMethod [
        | user |
        user := self use: TA @ {#old -> #both} - {#both}.
        TA compile: 'both ^#changed'.
        self assert: {user old. user respondsTo: #both} equals: #(changed false).
        TA removeSelector: #both.
        self deny: (user respondsTo: #old).
        self should: [TA @ {#at: -> #a}] say: 'changes the number of arguments'
    ]
    testOwnMethodsWinAndGiveWayAgain [
        | user |
        user := self use: TA.
        User compile: 'a ^#own'.
        TA compile: 'a ^#newer'.
        self assert: {user a. User localSelectors} equals: #(own #(a)).
        User removeSelector: #a.
        self assert: {user a. (User >> #a) origin} equals: {#newer. TA}
    ]
    testAChangeGoesThroughOtherTraitsAndCountsOnce [
        | user |
        Trait named: #TLeft uses: TA; named: #TRight uses: TA.
        user := self use: TLeft + TRight.
        TA compile: 'a ^1'.
        TA class compile: 'kind ^2'.
        self assert: {user a. User kind. TA traitUsers} equals: {1. 2. {TLeft. TRight}}.
        self should: [TA uses: TLeft] say: 'would use itself'
    ]
    testSuperAndBlocksAreTheUsers [
        TA compile: 'printString ^([:x | [x]] value: ''<'') value , ([super printString] value) , ([^''>''] value)'.
        TA compile: 'name ^[''my '' , super printString] value'.
        self assert: {(self use: TA) name. User new printString} equals: #('my an User' '>')
    ]
    testARequirementHidesNothing [
        TA compile: 'printString ^self explicitRequirement'; compile: 'b self subclassResponsibility'.
        self assert: {(self use: TA + TB) printString. User new b} equals: #('an User' b)
    ]
    testDefiningAgainReplacesTheTraits [
        | user |
        user := self use: TA.
        Object subclass: #User.
        self assert: {user respondsTo: #a. User respondsTo: #kind. TA traitUsers} equals: #(false false #())
    ]

    "Variables"
    testVariablesComeAndGoWithTheirTrait [
        | user |
        self loadText: 'Trait subclass: TC [ | count | Step := 2.
            TC class [ | made | made [ ^made := (made ifNil: [0]) + 1 ] ]
                next [ ^count := (count ifNil: [0]) + Step ] ]
            Object subclass: User [ | own | <uses: TC> ] User subclass: Heir [ <uses: TC> ]'.
        user := User new next; yourself.
        TC addInstVarName: #more.
        User addInstVarName: #second.
        self assert: {user next. User localInstVarNames. Heir instVarNames} equals: #(4 #(own second) #()).
        self assert: {User made. User made. Heir made. user instVarNamed: #more} equals: #(1 2 1 nil).
        User uses: TC -- #more.
        self assert: User instVarNames equals: #(own count second)
    ]
    testAVariableKeepsItsValueAsItMovesBetweenClassAndTrait [
        | user text |
        text := 'Trait subclass: TC [ | {1} | ] Object subclass: User [ | {2} | <uses: TC> x [ ^x ] set [ x := 7 ] ]'.
        self loadText: (text format: #('' 'x')).
        user := User new set.
        self loadText: (text format: #('x' '')).
        self assert: {user x. User localInstVarNames} equals: #(7 #()).
        self loadText: (text format: #('' 'x')).
        self assert: {user x. User localInstVarNames. TC instVarNames} equals: #(7 #(x) #())
    ]

    "Source"
    testAllFormsLoadInAnyOrder [
        self write: 'p/a.st' as: 'Class { #name : #Tonel, #superclass : #Object, #traits : ''TChunk + TTree'',
                #classTraits : ''TChunk classTrait + (TTree classTrait - {#three})'' }';
            write: 'p/b.st' as: 'Object subclass: #Chunk uses: TTonel instanceVariableNames: ''''
                classVariableNames: '''' package: ''P''! Chunk class uses: TTonel classTrait instanceVariableNames:
                    ''n''!';
            write: 'p/c.st' as: 'Object << #Fluid traits: {TTree}; package: ''P''';
            write: 'p/w.st' as: 'Trait named: #TChunk uses: TTonel category: ''P''!
                !TChunk classTrait methodsFor: ''x''! one ^1! !';
            write: 'p/x.st' as: 'Trait { #name : #TTonel, #instVars : [ ''v'' ] } TTonel >> two [ ^v := 2 ]';
            write: 'p/y.package/TTree.trait/properties.json' as: '{ "name" : "TTree" }';
            write: 'p/y.package/TTree.trait/class/three.st' as: 'x\three ^3' withCRs;
            load: 'p'.
        self assert: {Tonel one. Tonel new two. Chunk new two. Fluid three. Tonel respondsTo: #three}
            equals: #(1 2 2 3 false)
    ]
    testReloadingReachesTheUsers [
        | user |
        self loadText: 'Trait subclass: TC [ | feet | set [ feet := 3 ] gone [ ] ]
            Object subclass: User [ <uses: TC> a [ ^0 ] ]'.
        user := User new set.
        self loadText: 'Trait subclass: TC [ | inches | inches [ ^inches ]
                convert [ <migration> inches := (self instVarNamed: #feet) * 12 ] ]
            Object subclass: User [ <uses: ''TC + TA''> ]'.
        self assert: {user inches. user a. user respondsTo: #gone. User instVarNames} equals: #(36 a false #(inches))
    ]
    testAFileOutKeepsTheComposition [
        self write: 'a.st' as: 'Trait subclass: TC [ | v | <uses: TA> v [ ^v := 1 ] ]
            Object subclass: User [ <uses: ''TC @ {#first -> #a} + TB - {#both}''> User class [ <uses: ''{}''> ]
                b [ ^2 ] ]
            Point uses: TB. Smalltalk fileOut: ''out.st''';
            assertTenure: #('-l' 'traits.st' 'a.st') prints: '';
            assertTenure: #('-l' 'out.st' '-p' 'TA compile: ''a ^3''. {User new first. User new both. User new v.
                User localSelectors. User localInstVarNames. User respondsTo: #kind. (1 @ 2) b. Point traits}')
                prints: '#(3 #fromA 1 #(#b) #() false #b #(TB))'
    ]
    testAnImageKeepsTheTies [
        self assertTenure: #('-l' 'traits.st' '--save' 'a.image' '-e' 'Object subclass: #User uses: TA') prints: '';
            assertTenure: #('-i' 'a.image' '-p' 'TA compile: ''a ^5''. User new a') prints: '5'
    ]
    testAFrameShowsTheTraitsFile [
        | frame |
        self loadText: 'Trait subclass: TC [ | v |\here [ v := 4. ^thisContext ] ]' withCRs.
        frame := (self use: TC) here.
        self assert: (frame location endsWith: 'a.st:2').
        self assert: {frame methodName. frame evaluate: 'v'. frame method originMethod}
            equals: {'User>>here'. 4. TC >> #here}
    ]
]
