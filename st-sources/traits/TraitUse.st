Object subclass: TraitUse [
    | behavior composition copies variables users |
    <comment: 'I keep one side of a class or a trait in step with the traits that it uses, and tell its own users of its
changes. It holds a copy of each of their methods, so a send costs what any other does.

copies has, by selector, the installed copy -> the trait''s method, or -> nil for a conflict. Any other method is the
behavior''s own, and wins. variables are those that it has only for its traits.'>

    TraitUse class >> of: aBehavior [ ^self new setBehavior: aBehavior ]

    setBehavior: aBehavior [
        behavior := aBehavior.
        composition := #() asTraitComposition.
        copies := IdentityDictionary new.
        variables := #().
        users := WeakIdentitySet new
    ]

    composition [ ^composition ]
    variables [ ^variables ]
    users [ ^users asArray sortedAs: #globalName ]
    isCopy: aMethod [ ^(copies at: aMethod selector ifAbsent: [^false]) key == aMethod ]
    originalOf: aMethod [
        "The method as it was written, through any number of traits."
        ^((self isCopy: aMethod) ifTrue: [(copies at: aMethod selector) value])
            ifNil: [aMethod] ifNotNil: [:source | source originMethod]
    ]

    compose: aTraitComposition [
        | previous |
        aTraitComposition traits do: [:each | self check: each].
        previous := composition.
        self leaveTraits.
        composition := aTraitComposition.
        [self updateVariables] ifCurtailed: [composition := previous. self joinTraits].
        self joinTraits.
        (copies keys , composition selectors) do: [:each | self update: each]
    ]
    leaveTraits [ composition traits do: [:each | each traitUse removeUser: behavior] ]

    "Changes"
    own: names [ "The behavior declares these itself from now on." variables := variables copyWithoutAll: names ]
    declare: names under: superclass by: aBlock [
        "Gives the block those names, with the variables that the traits need in place of those that they needed."
        | own needed kept |
        own := names copyWithoutAll: variables.
        needed := composition variables withoutDuplicates copyWithoutAll: own , (self variablesOf: superclass).
        kept := names select: [:each | (own includes: each) or: [needed includes: each]].
        aBlock value: (kept , needed) withoutDuplicates.
        variables := needed.
        users asArray do: [:each | each traitUse updateVariables]
    ]
    removed: selector [ self update: selector; passOn: selector ]
    passOn: selector [ users asArray do: [:each | each traitUse traitChanged: selector] ]

    "Private"
    addUser: aBehavior [ users add: aBehavior ]
    removeUser: aBehavior [ users remove: aBehavior ifAbsent: [] ]
    joinTraits [ composition traits do: [:each | each ensureTraitUse addUser: behavior] ]
    check: trait [
        trait isMeta = behavior isMeta ifFalse: [InvalidArgument signal: behavior name , ' cannot use ' , trait name].
        (trait == behavior or: [trait allTraits includes: behavior])
            ifTrue: [InvalidArgument signal: behavior name , ' would use itself']
    ]
    variablesOf: superclass [
        superclass ifNil: [^#()].
        ^superclass allInstVarNames allButFirst: (behavior isMeta ifTrue: [Class instSize] ifFalse: [0])
    ]
    updateVariables [
        behavior isMeta
            ifTrue: [behavior instanceVariableNames: behavior instVarNames]
            ifFalse: [behavior superclass: behavior superclass]
    ]

    traitChanged: selector [ (composition aliasSelectors copyWith: selector) do: [:each | self update: each] ]
    update: selector [
        | present candidates |
        present := behavior methodAt: selector.
        (present notNil and: [(self isCopy: present) not]) ifTrue: [^copies removeKey: selector ifAbsent: []].
        candidates := self candidatesFor: selector.
        candidates isEmpty ifTrue: [
            copies removeKey: selector ifAbsent: [].
            ^present ifNotNil: [behavior removeSelector: selector]].
        candidates size > 1 ifTrue: [^self install: (self conflictAt: selector among: candidates) from: nil].
        (present notNil and: [(copies at: selector) value == candidates first])
            ifFalse: [self install: (candidates first copyNamed: selector) from: candidates first]
    ]
    candidatesFor: selector [
        "A method that comes by two ways counts once, and one that is written out beats subclassResponsibility."
        | seen distinct |
        seen := IdentitySet new.
        distinct := (composition methodsAt: selector) select: [:each | seen addNewElement: each originMethod].
        distinct size < 2 ifTrue: [^distinct].
        ^(distinct reject: [:each | each sentSelectors = #(subclassResponsibility)]) ifEmpty: [distinct first: 1]
    ]
    install: aMethod from: sourceOrNil [
        copies at: aMethod selector put: aMethod -> sourceOrNil.
        behavior addMethod: aMethod
    ]
    conflictAt: selector among: methods [
        | pattern text |
        pattern := selector numArgs = 0 ifTrue: [selector] ifFalse: [
            ' ' join: (selector keywords withIndexCollect: [:each :index | each , ' argument' , index printString])].
        text := '{1} gets {2} from both {3}: exclude one, or define it there' format: {behavior name.
            selector printString. ' and ' join: (methods collect: [:each | each methodClass name])}.
        ^SourceLoader compileMethod: pattern , ' ^self error: ' , text printString
    ]
]
