SourceFolderTest subclass: NamespaceTest [
    <comment: 'Code sees the namespace that it stands in, and names what is in another by way of that.'>

    setUp [
        super setUp.
        self load: 'two.st' as: 'Object subclass: Node [ ]
            Namespace current: A [
                Object subclass: Node [ Node class >> make [ ^Node new ] ]
                Integer extend [ nodeOfA [ ^Node ] ]
                Namespace current: Inner [ Node subclass: Leaf [ kin [ ^{Node. B.Node. Smalltalk.Node. Object} ] ] ]
            ]
            Object subclass: B.Node [ B.Node class >> make [ ^Node new ] ]'
    ]
    tearDown [
        Integer removeSelector: #nodeOfA.
        super tearDown
    ]

    testEachLibrarySeesItsOwnClass [
        self assert: {A.Node make class. B::Node make class. 1 nodeOfA} equals: {A at: #Node. B at: #Node. A.Node}.
        self assert: {Node. A.Node. B.Node} asSet size equals: 3.
        self assert: A.Inner.Leaf new kin equals: {A.Node. B.Node. Node. Object}.
        self assert: {A.Inner.Leaf name. A.Inner.Leaf globalName. A.Inner.Leaf environment. A keys. A subspaces}
            equals: {#Leaf. #'A.Inner.Leaf'. A.Inner. #(Inner Node). {A.Inner}}
    ]
    testLinkedCodeHearsOfChanges [
        A.Node compile: 'find ^Thing'.
        Smalltalk at: #Thing put: 1.
        self assert: A.Node new find equals: 1.
        B at: #Thing put: 2.
        A import: B.
        self assert: A.Node new find equals: 2.
        A at: #Thing put: 3.
        self assert: A.Node new find equals: 3.
        A removeKey: #Thing.
        self assert: A.Node new find equals: 2
    ]
    testStatementsDefineAndAssignInTheirNamespace [
        self loadText: 'Namespace current: (Smalltalk addSubspace: #C)! Object subclass: #Node instanceVariableNames:
            ''''!
            !Node methodsFor: ''x''! limit ^Limit! ! Limit := 4! Log add: Namespace current; add: #{Limit} value!
            Namespace current: Smalltalk! Log add: Node. C.Limit := 5!'.
        self assertLogged: {C. 4. Node}.
        self assert: {C.Node new limit. Smalltalk includesKey: #Limit} equals: #(5 false).
        self should: [Namespace current: (Log at: 1)] say: 'at the top level'
    ]
    testAClassCanImportANamespaceAndSoCanSmalltalk [
        self loadText: 'Object subclass: User [ <import: A.Inner> leaf [ ^Leaf ] ]'.
        self assert: User new leaf equals: A.Inner.Leaf.
        self should: [Leaf] say: 'Leaf is not defined'.
        self loadText: 'Smalltalk import: A.Inner. Leaf subclass: Bud [ ]'.
        self assert: {Leaf. Bud superclass} asSet size equals: 1
    ]
    testOnlyANamespaceOrAClassQualifies [
        Node addClassVarName: #Count.
        Node.Count := 3.
        self assert: {Node.Count. A.Object} equals: {3. Object}.
        self should: [Log.Object] say: 'Log.Object is not defined'
    ]
    testAnyPackageLoadsIntoANamespace [
        self write: 'p/a.st' as: 'Class { #name : #Leaf, #superclass : #Node, #traits : ''T'' }
                Leaf class >> initialize [ Log add: Node ]';
            write: 'p/b.st' as: 'Class { #name : #Node, #superclass : #Object }';
            write: 'p/c.st' as: 'Trait { #name : #T } T >> node [ ^Node ]'.
        (Namespace named: #C) fileIn: folder / 'p'.
        (Namespace named: #D) fileIn: folder / 'p'.
        self assertLogged: {C.Node. D.Node}.
        self assert: {C.Leaf superclass. D.Leaf new node} equals: {C.Node. D.Node}
    ]
    testReloadingKeepsState [
        | text old |
        text := 'Namespace current: C [ Object subclass: Node [ | v | All := OrderedCollection new. all [ ^All ] {1} ]
            Log add: 1. {2} ]'.
        self loadText: (text format: #('gone [ ]' 'Integer extend [ isPrime [ ^Node ] ]')).
        old := C.Node new.
        old all add: 5.
        self loadText: (text format: #('added [ ^v ]' '')).
        self assert: {old all size. old class selectors. 7 isPrime. Node selectors} equals: #(1 #(added all) true #()).
        self assertLogged: #(1)
    ]
    testSourceThatIsWrittenKeepsNamespaces [
        self assert: (Smalltalk evaluate: {A.Node. A.Inner} storeString) equals: {A.Node. A.Inner}.
        self assertTenure: #('-l' 'two.st' '--save' 'a.image' '-e' 'A import: B') prints: '';
            assertTenure: #('-i' 'a.image' '-e' 'Smalltalk fileOut: ''out.st''') prints: '';
            assertTenure: #('-l' 'out.st' '-p' '(A.Inner.Leaf new kin copyWith: 1 nodeOfA) , A imports collect:
                #storeString')
                prints: '#(''A.Node'' ''B.Node'' ''Node'' ''Object'' ''A.Node'' ''(Namespace named: #B)'')'
    ]
]
