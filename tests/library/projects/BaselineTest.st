SourceFolderTest subclass: BaselineTest [
    <comment: 'A baseline says what a project loads, in which order, and what it depends on.'>

    project: path spec: text [ self project: path spec: text methods: '' ]
    project: path spec: text methods: methods [
        | name |
        name := 'BaselineOf' , path asFileReference basename.
        self write: path , '/src/' , name , '/' , name , '.class.st'
            as: ('Class \{ #name : #{1}, #superclass : #BaselineOf \}
                {1} >> baseline: spec [ <baseline> spec for: #common do: [{2}] ] {3}' format: {name. text. methods})
    ]
    packages: names in: path [
        "Each logs its name when it is initialized. One whose name ends in Tests has a test."
        names do: [:each |
            self write: path , '/src/' , each , '/a.st' as: ('{2} subclass: {1} [ testIt [ ] ]
                {1} class >> initialize [ (Smalltalk at: #Log ifAbsentPut: [Set new]) add: #{1} ]'
                    format: {each. (each endsWith: 'Tests') ifTrue: ['TestCase'] ifFalse: ['Object']})]
    ]

    testLoadsTheDefaultGroupInOrder [
        self project: 'App' spec: 'spec package: ''Top'' with: [spec requires: ''Base''; includes: #(''Extra'')];
                package: ''Extra''; package: ''Base''; package: ''Gui''; group: ''default'' with: #(''Top'').
                spec for: #(#gemstone #''pharo6.x'') do: [spec group: ''default'' with: ''Gui'']';
            packages: #(Top Base Extra Gui) in: 'App';
            write: 'App/scripts/stray.st' as: '1 / 0';
            load: 'App';
            assertLogged: #(Base Top Extra)
    ]
    testGeneralSectionsComeFirst [
        self project: 'App' spec: 'spec for: #tenure do: [spec removePackage: ''Gui''].
                spec for: #pharo do: [spec package: ''Gui''; package: ''Top''].
                    spec for: #mine do: [spec package: ''Base'']'
                methods: 'BaselineOfApp >> customProjectAttributes [ ^#(mine) ]';
            packages: #(Top Base Gui) in: 'App';
            load: 'App';
            assertLogged: #(Top Base)
    ]
    testActionsRunOnceAroundTheirPackages [
        self project: 'App' spec: 'spec postLoadDoIt: #last; package: ''Base'' with: [spec preLoadDoIt: #first:with:];
                package: ''Top'''
                methods: 'BaselineOfApp >> last [ Log add: #last ]
                    BaselineOfApp >> first: a with: b [ Log add: b name ]';
            packages: #(Top Base) in: 'App';
            load: 'App'; load: 'App';
            assertLogged: #('Base' Base Top last)
    ]
    testDependenciesComeFromDepsAndThePath [
        OSEnvironment current at: 'TENURE_PATH' put: '/nowhere:' , (folder / 'lib') pathString.
        self project: 'App'
            spec: 'spec baseline: ''One'' with: [spec repository: ''github://a/One:v1/src''; loads: ''Core''];
                project: ''More'' copyFrom: ''One'' with: [spec loads: #(''Extra'')];
                package: ''Top'' with: [spec requires: #(''One'' ''More'')]';
            project: 'App/deps/One'
                spec: 'spec baseline: ''Two'' with: [spec repository: ''github://b/two'']; import: ''Two'';
                package: ''Core'' with: [spec requires: ''Base'']; package: ''Extra''; package: ''Gui''';
            project: 'lib/Two' spec: 'spec package: ''Base''; package: ''Unwanted''; group: ''default'' with: ''Base''';
            packages: #(Top) in: 'App'; packages: #(Core Extra Gui) in: 'App/deps/One'; packages: #(Base) in: 'lib/Two';
            load: 'App';
            assertLogged: #(Base Core Extra Top)
    ]
    testAMissingDependencySaysHowToGetIt [
        self project: 'App'
            spec: 'spec package: ''Top''; baseline: ''One'' with: [spec repository: ''github://a/One'']';
            packages: #(Top) in: 'App';
            should: [self load: 'App']
                say: 'no folder named One is in deps or under TENURE_PATH. Get it with: tenure --fetch';
            assertLogged: #();
            project: 'One' spec: 'spec package: ''Base'''; packages: #(Base) in: 'One';
            assertTenure: #('-l' 'App' '-l' 'One' '-p' 'Log size') prints: '2'
    ]
    testMistakesInABaselineAreNamed [
        self project: 'App' spec: 'spec package: ''Top'' with: [spec requires: ''Typo'']';
            should: [self load: 'App'] say: 'BaselineOfApp has no package, group or project named Typo';
            project: 'App' spec: 'spec package: ''Top''';
            should: [self load: 'App'] say: 'names Top, which is not in'
    ]
    testOnlyTheProjectsOwnTestsRun [
        self project: 'App' spec: 'spec baseline: ''One'' with: [spec repository: ''github://a/One'']; package: ''Top'';
                package: ''TopTests'' with: [spec requires: ''One'']; group: ''default'' with: ''Top''';
            project: 'App/deps/One' spec: 'spec package: ''OneTests''';
            packages: #(Top TopTests) in: 'App'; packages: #(OneTests) in: 'App/deps/One';
            assertTenure: #('--test' 'App') prints: '1 passed, 0 failed'
    ]
    testAClassThatNeedsAMissingOneIsLeftOut [
        | warnings |
        self project: 'App' spec: 'spec package: ''Top''; package: ''Gui''';
            packages: #(Top) in: 'App';
            write: 'App/src/Gui/a.st' as: 'Morph subclass: Stack [ push: x [ ^#wrong ] ] Stack subclass: Pile [ ]
                Object subclass: Menu [ Menu class >> initialize [ World add: self ] ]'.
        warnings := self warningsOf: [self load: 'App'].
        self assert: (warnings first endsWith: 'a.st:1: Stack is left out. There is no class named Morph').
        self assert: {warnings size. Stack new push: 1; size. Smalltalk includesKey: #Pile} equals: #(2 1 false).
        self write: 'App/src/Gui/a.st' as: 'GuiTest subclass: MenuTest [ testIt [ ] ]'.
        self assert: ((self tenure: #('--test' 'App')) output endsWith: '0 passed, 1 failed' , String lf)
    ]
    testAnyOtherFaultInADefinitionIsAnError [
        self project: 'App' spec: 'spec package: ''Top''';
            write: 'App/src/Top.st' as: 'ByteArray subclass: Top [ | a | ]';
            should: [self load: 'App'] say: 'cannot have instance variables'
    ]
    testSeveralBaselinesMakeOneProject [
        self project: 'App' spec: 'spec baseline: ''Part'' with: [spec repository: ''github://a/App'']';
            write: 'App/src/BaselineOfPart.st'
                as: 'BaselineOf subclass: BaselineOfPart [ b: spec [ <baseline> spec package: ''PartTests'' ] ]';
            write: 'App/src/BaselineOfUnwanted.st' as: '1 / 0';
            packages: #(PartTests) in: 'App';
            assertTenure: #('--test' 'App') prints: '1 passed, 0 failed'
    ]
    testTestsRunAfterAFailureInTheLoad [
        | command |
        self project: 'App'
            spec: 'spec baseline: ''One'' with: [spec repository: ''github://a/One'']; package: ''TopTests''';
            packages: #(TopTests) in: 'App';
            write: 'App/src/TopTests/b.st' as: '1 / 0'.
        command := self tenure: #('--test' 'App').
        self assert: {command status. command output trimRight} equals: #(1 '1 passed, 2 failed').
        self assert: ('*tenure --fetch App*ZeroDivide*' match: command errorOutput)
    ]
    testMetacelloLoadsGroups [
        self project: 'One' spec: 'spec package: ''Base''; package: ''Gui''; group: ''Core'' with: #(''Base'')';
            packages: #(Base Gui) in: 'One'.
        Metacello new baseline: 'One'; repository: 'tonel://' , (folder / 'One/src') fullName; load: 'Core'.
        self assertLogged: #(Base)
    ]
    testAddresses [
        #('github://a/b' ('https://github.com/a/b' 'b' '' '')
          'github://a/b.c:feature\/x/src/more' ('https://github.com/a/b.c' 'b.c' 'feature/x' 'src/more')
          'gitlab://git.example.org:a/b:v1.x' ('https://git.example.org/a/b' 'b' 'v1.x' '')
          'git@example.org:a/b.git:main/src' ('git@example.org:a/b.git' 'b' 'main' 'src')
          'http://example.org/mc/a/b/main' (nil 'P' '' ''))
            pairsDo: [:text :parts | | address |
                address := RepositoryAddress from: text of: 'P' in: folder.
                self assert: {address url. address name. address version. address subfolder} equals: parts].
        #('github://a/..' 'github://a/-b' 'github://a/b:--force')
            do: [:each | self should: [RepositoryAddress from: each of: 'P' in: folder] say: 'cannot be one']
    ]
]
