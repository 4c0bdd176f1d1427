CType subclass: CStructType [
    | isUnion members fields |
    <comment: 'I am a struct or a union. My value is a pointer to it, which takes the names of my fields as keys. Until
they are declared I am opaque, and can only be pointed to.'>

    CStructType class >> named: aString union: aBoolean [ ^self basicNew setName: aString union: aBoolean ]

    fields [ ^fields ifNil: [self size] ifNotNil: [fields values] ]
    fieldAt: name [
        ^(fields ifNil: [self size]) at: name ifAbsent: [
            name isSymbol ifFalse: [^self fieldAt: name asString asSymbol].
            KeyNotFound new object: name collection: nil; signal: self printString , ' has no field named ' , name]
    ]
    offsetOf: name [ ^(self fieldAt: name) offset ]

    "Private"
    setName: aString union: aBoolean [
        self setKind: #aggregate referent: nil.
        name := aString.
        isUnion := aBoolean
    ]
    isUnion [ ^isUnion ]
    nameIfAnonymous: aString [ (name endsWith: '}') ifTrue: [name := aString] ]
    complete: someFields alignment: least [
        "Lays them out as the System V ABI does."
        | named end |
        named := OrderedIdentityDictionary new.
        end := 0.
        someFields do: [:member |
            end := end max: (member placeFrom: (isUnion ifTrue: [0] ifFalse: [end])).
            member namedFieldsDo: [:each |
                (named includesKey: each name)
                    ifTrue: [CDeclarationError signal: name , ' has two fields named ' , each name].
                named at: each name put: each]].
        members := someFields asArray.
        fields := named.
        alignment := members inject: least into: [:most :each | most max: each alignment].
        size := (end roundUpTo: 8 * alignment) // 8
    ]
    isStructType [ ^true ]
    isLike: aType [
        "Each library has its own declarations, and a file may be loaded again."
        (aType isStructType and: [aType printString = name]) ifFalse: [^false].
        ^(self isComplete & aType isComplete) not or: [aType size = size]
    ]

    readFrom: aPointer at: offset [
        | reach |
        reach := (members notNil and: [members notEmpty and: [members last isFlexible]]) ifFalse: [self size].
        ^aPointer offsetBy: offset size: reach type: self
    ]
    write: anObject to: aPointer at: offset [
        | source |
        source := self plain: anObject.
        (self readFrom: aPointer at: offset) copy: size from: source.
        source == anObject ifFalse: [source free]
    ]
    plain: anObject [
        "From a Dictionary of fields, or an Array of the first so many, with zeros for the rest."
        | made |
        ((anObject isKindOf: CPointer) and: [self isLike: anObject type])
            ifTrue: [^anObject checkRoomFor: self size].
        (anObject isDictionary or: [anObject isArray and: [anObject size <= self fields size]])
            ifFalse: [^self refuse: anObject because: 'is not a ' , name].
        made := self new.
        anObject keysAndValuesDo: [:key :each |
            (key isInteger ifTrue: [self fields at: key] ifFalse: [self fieldAt: key]) write: each to: made].
        ^made
    ]
    scalarsAt: offset do: aBlock [
        members do: [:each | offset + each offset < 64 ifTrue: [each scalarsAt: offset do: aBlock]]
    ]
    layout [
        ^Array streamContents: [:layout |
            layout nextPut: self size; nextPut: alignment.
            self scalarsAt: 0 do: [:offset :type | layout nextPut: offset; nextPut: type]]
    ]
]
