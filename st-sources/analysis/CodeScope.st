Object subclass: CodeScope [
    | program part owner |
    <comment: 'I know what the names in one SourcePart mean, and the classes of the values whose text shows them. I
look for a name as the VM does.'>

    "A method of one of these can have a receiver of any kind."
    Universal := #(ProtoObject Object Behavior Class).

    CodeScope class >> of: aSourcePart in: aProgramOutline [ ^self new setPart: aSourcePart program: aProgramOutline ]

    setPart: aSourcePart program: aProgramOutline [
        part := aSourcePart.
        program := aProgramOutline.
        owner := program ownerOf: part
    ]

    part [ ^part ]
    owner [ "The ClassOutline of my class or metaclass, or nil." ^owner ]

    "Names"
    meaningOf: name [
        "A ClassOutline, the Mention that declares it, a binding in the image, or true if that is all I know. Or nil."
        owner ifNotNil: [(owner visibleVariables at: name ifAbsent: [nil]) ifNotNil: [:found | ^found]].
        part isMethod ifFalse: [(program scriptVariableNamed: name) ifNotNil: [:found | ^found]].
        ^(program globalNamed: name in: (part namespace ifNil: [owner ifNotNil: [owner name namespacePart]]))
            ifNil: [self meaningOfQualified: name]
    ]
    hasStandInFor: name [ ^owner notNil and: [owner hasStandInFor: name] ]
    mayDefine: name [ ^owner ifNil: [part owner notNil] ifNotNil: [owner mayHaveVariable: name] ]
    localsAt: position [
        ^part mentions select: [:each | each isLocal and: [each role ~~ #local and: [each isInScopeAt: position]]]
    ]
    nearNamesAt: position [
        "All but the globals, from the innermost outward."
        ^((self localsAt: position) reversed collect: #name)
            , (owner ifNil: [#()] ifNotNil: [owner visibleVariables keys])
            , (part isMethod ifTrue: [#()] ifFalse: [program scriptVariableNames])
            , #(self super #nil #true #false thisContext)
    ]

    "Values"
    classOf: mention [
        "Nil unless it is certain."
        | role |
        role := mention role.
        (role == #self or: [role == #super]) ifTrue: [^self classOfSelf].
        role == #local ifTrue: [^nil].
        role == #send ifTrue: [^self classAnsweredBy: mention].
        role == #variable ifTrue: [^self classOfVariable: mention].
        role == #symbol ifTrue: [^program outlineOf: Symbol].
        ^role == #unknown ifFalse: [program outlineOf: (VariableScope library at: mention name)]
    ]
    mayBeOfSubclass: mention [
        ^mention role == #send
            ifTrue: [self mayBeOfSubclass: mention receiver]
            ifFalse: [#(self super number) includes: mention role]
    ]
    likelyClassOf: mention [
        "A guess will do: what a variable holds now, is assigned, or is named after."
        (self classOf: mention) ifNotNil: [:class | ^class].
        mention role == #send ifTrue: [^self instanceLikelyMadeBy: mention].
        mention role == #local ifTrue: [
            ^(self classAssignedTo: mention in: part) ifNil: [self classNamedBy: mention name]].
        mention role == #variable ifFalse: [^nil].
        (self meaningOf: mention name) in: [:meaning |
            (meaning class == VariableBinding or: [meaning isAssociation])
                ifTrue: [^program outlineOf: meaning value class]].
        part survey parts do: [:each |
            (program ownerOf: each) == owner ifTrue: [
                ((CodeScope of: each in: program) classAssignedTo: mention in: each) ifNotNil: [:class | ^class]]].
        ^nil
    ]

    "Private"
    meaningOfQualified: name [
        | holder |
        holder := (self meaningOf: (name namespacePart ifNil: [^nil])) ifNil: [^nil].
        holder class == ClassOutline ifTrue: [^holder visibleVariables at: name withoutNamespace ifAbsent: [nil]].
        ^program globalNamed: name withoutNamespace in: nil
    ]
    classOfSelf [ ^(owner isNil or: [owner isTrait or: [Universal includes: owner name]]) ifFalse: [owner] ]
    classOfVariable: mention [
        | meaning |
        mention value ifNotNil: [^nil].
        meaning := self meaningOf: mention name.
        meaning class == ClassOutline ifTrue: [^meaning classSide].
        ^(meaning notNil and: [meaning == (VariableScope library bindingOf: mention name) and: [meaning value notNil]])
            ifTrue: [program outlineOf: meaning value class]
    ]
    classAnsweredBy: send [
        | class method |
        (send name == #class or: [send name == #new or: [send name == #basicNew]]) ifFalse: [^nil].
        class := (self classOf: send receiver) ifNil: [^nil].
        method := class lookUp: send name.
        (method class == CompiledMethod and: [Universal includes: method methodClass name]) ifFalse: [^nil].
        ((self mayBeOfSubclass: send) and: [class anyDescendant: [:each | (each methodAt: send name) notNil]])
            ifTrue: [^nil].
        ^send name == #class
            ifTrue: [class isMeta ifFalse: [class classSide]]
            ifFalse: [class isMeta ifTrue: [class instanceSide]]
    ]
    instanceLikelyMadeBy: send [
        | class |
        send name == #yourself ifTrue: [^self instanceLikelyMadeBy: send receiver].
        send role == #send ifFalse: [^self classOf: send].
        class := (self classOf: send receiver) ifNil: [^nil].
        ^(class isMeta and: [#('new' 'with' 'on:' 'named:' 'from') anySatisfy: [:each | send name beginsWith: each]])
            ifTrue: [class instanceSide]
    ]
    classAssignedTo: variable in: aSourcePart [
        aSourcePart mentionsDo: [:each |
            (each name == variable name and: [each role == variable role and: [each value notNil]]) ifTrue: [
                ((self classOf: each value) ifNil: [self instanceLikelyMadeBy: each value])
                    ifNotNil: [:class | class name == #UndefinedObject ifFalse: [^class]]]].
        ^nil
    ]
    classNamedBy: name [
        "As aString is."
        (name matchesRegex: 'an?[A-Z]\w*') ifFalse: [^nil].
        name = 'anObject' ifTrue: [^nil].
        name = 'aBlock' ifTrue: [^program outlineOf: BlockClosure].
        ^program classNamed: (name allButFirst: (name findFirst: #isUppercase) - 1) asSymbol in: part namespace
    ]
]
