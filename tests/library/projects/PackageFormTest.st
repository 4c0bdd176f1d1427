SourceFolderTest subclass: PackageFormTest [
    <comment: 'FileTree, GNU Smalltalk''s package.xml and Cuis''s packages.'>

    writeFileTree [
        self write: 'P.package/monticello.meta/categories.st' as: 'not Smalltalk (';
            write: 'P.package/Cup.class/properties.json'
                as: '{ "name" : "Cup", "super" : "Object", "instvars" : [ "v" ],
                "classvars" : [ "Made" ], "type" : "normal" }';
            write: 'P.package/Cup.class/README.md' as: 'I hold tea.';
            write: 'P.package/Cup.class/class/initialize.st' as: 'setup\initialize\Log add: 1' withCRs;
            write: 'P.package/Cup.class/instance/^plus.st' as: 'adding\+ n\^v := n / 1' withCRs;
            write: 'P.package/Cup.class/instance/v.st' as: 'accessing\v ^v' withCRs
    ]

    testFileTreeLoadsAndReloads [
        | cup |
        self writeFileTree; load: 'P.package'.
        cup := Cup new + 3; yourself.
        self assert: {Cup comment. Cup classVarNames. (Cup >> #+) category. (Cup >> #v) sourceCode}
            equals: #('I hold tea.' #(Made) adding 'v ^v').
        (folder / 'P.package/Cup.class/instance/^plus.st') delete.
        self load: 'P.package'.
        self assert: {cup v. Cup selectors} equals: #(3 #(v)); assertLogged: #(1)
    ]
    testAnErrorInAFileTreeHasItsPlace [
        self writeFileTree; write: 'P.package/Cup.class/instance/v.st' as: 'accessing\v\^)' withCRs.
        self should: [self load: 'P.package'] raise: SyntaxError
            withExceptionDo: [:error | self assert: (error location endsWith: 'instance/v.st:3')]
    ]
    testAGnuPackageHasItsNamespacePrerequisitesAndTests [
        self write: 'top/package.xml' as: '<package><name>Top</name><namespace>Top</namespace><prereq>Base</prereq>
                <!-- <filein>stray.st</filein> --><dir name="src"><filein>a.st</filein></dir>
                <test><prereq>SUnit</prereq><filein>t.st</filein></test></package>';
            write: 'top/src/a.st' as: 'Cup subclass: Mug [ ]';
            write: 'top/t.st' as: 'TestCase subclass: MugTest [ testIt [ self assert: Mug environment == Top ] ]';
            write: 'top/stray.st' as: '1 / 0';
            should: [self load: 'top'] say: 'The package Base is not';
            write: 'base/package.xml' as: '<package><name>Base</name><filein>a.st</filein></package>';
            write: 'base/a.st' as: 'Object subclass: Cup [ ] TestCase subclass: CupTest [ testIt [ self fail ] ]';
            load: 'top/package.xml'.
        self assert: {Top keys. Top.Mug superclass} equals: {#(Mug). Cup}.
        self assertTenure: #('--test' 'top') prints: '1 passed, 0 failed'
    ]
    testAPackageXmlOfAnotherKindIsIgnored [
        self write: 'p/package.xml' as: '<package><name>robot</name></package>'; write: 'p/a.st' as: 'Log add: 1';
            load: 'p'; assertLogged: #(1)
    ]
    testAnEncodingIsNamedForOneRun [
        (folder / 'a.st') contents: '''café'' displayNl' asByteArray.
        self assert: ((self tenure: #('a.st')) errorOutput
            includesSubstring: 'a.st:1:5: SyntaxError: this text is not UTF-8').
        self assertTenure: #('--encoding' 'latin1' '--save' 'a.image' 'a.st') prints: 'café';
            write: 'a.st' as: '''café'' displayNl';
            assertTenure: #('-i' 'a.image' 'a.st') prints: 'café'
    ]
    testACuisPackageBringsWhatItRequires [
        self write: 'p/Top.pck.st' as: '''From Cuis''! !requires: ''Cuis-Base'' 1 2 nil! !requires: ''Base'' 1 0 nil!
                !requires: ''Sound'' 1 0 nil! Cup subclass: #Mug!';
            write: 'p/deps/base/Base.pck.st' as: '''From Cuis''! !requires: ''Top'' 1 0 nil! Object subclass: #Cup!';
            write: 'p/deps/base/Other.pck.st' as: '1 / 0'.
        self assert: ((self warningsOf: [self load: 'p']) collect: [:each | each copyUpTo: $,])
            equals: #('Sound.pck.st is required').
        self assert: Mug superclass equals: Cup
    ]
]
