Object subclass: ObjectWriter [
    | roots inheritor splits stored order numbered |
    <comment: 'I write objects as source that makes them again, with the same sharing and the same cycles. A tree is one
expression. Otherwise statements first put the shared objects into an Array called part. If there is a cycle, all
objects are made empty, then filled, and those that hash or sort their elements are filled last.'>

    ObjectWriter class >> for: objects [ ^self new setObjects: objects ]

    setObjects: objects [
        (self walk: objects splitting: false) ifFalse: [self walk: objects splitting: true].
        numbered := order select: [:each | each needsNumber].
        numbered withIndexDo: [:each :index | each number: index]
    ]
    skipOverrideOf: anObject [ "For one that has sent storeOn: to super." inheritor := anObject ]

    needsParts [ ^numbered notEmpty ]
    writeExpressionOn: aStream [
        "For my first object."
        self needsParts ifFalse: [^self write: 1 on: aStream].
        aStream nextPutAll: '([| part | '.
        self writePartsOn: aStream endingWith: '. '; write: 1 on: aStream.
        aStream nextPutAll: '] value)'
    ]
    writePartsOn: aStream endingWith: text [
        "The statements that must come before my objects' expressions, where part is a variable."
        | filled |
        self needsParts ifFalse: [^self].
        aStream nextPutAll: 'part := ' , (StoreStream nameOf: Array) , ' new: '; print: numbered size; nextPutAll: text.
        (numbered reject: #isWhole) , (numbered select: #isWhole) do: [:each |
            aStream nextPutAll: 'part at: '; print: each number; nextPutAll: ' put: '.
            each isWhole ifTrue: [each writeOn: aStream] ifFalse: [aStream nextPutAll: each shell].
            aStream nextPutAll: text].
        filled := numbered select: [:each | each isWhole not and: [each hasText]].
        (filled reject: #isLate) , (filled select: #isLate) do: [:each |
            each referOn: aStream; writeOn: aStream.
            aStream nextPutAll: text]
    ]
    write: index on: aStream [ (roots at: index) writeOn: aStream ]

    "Private"
    walk: objects splitting: aBoolean [
        "Answers false at a cycle, unless splitting."
        splits := aBoolean.
        stored := IdentityDictionary new.
        order := OrderedCollection new.
        roots := objects collect: [:each | StoredObject from: ((StoreStream splitting: false) part: each; yourself)].
        ^roots allSatisfy: [:each | self walkFrom: each]
    ]
    walkFrom: root [
        | path |
        path := OrderedCollection with: root.
        [path isEmpty] whileFalse: [| holder |
            holder := path last.
            holder nextPart ifNil: [order add: path removeLast close] ifNotNil: [:part | | known |
                known := stored at: part ifAbsent: [nil].
                (known notNil and: [known isOpen and: [splits not]]) ifTrue: [^false].
                holder partIs: (known ifNil: [stored at: part put: (path add: (self describe: part))])]].
        ^true
    ]
    describe: anObject [
        "A program's own storeOn: is followed, unless it may need a part that a cycle leaves unfinished."
        | stream own |
        (anObject ~~ inheritor and: [anObject hasOwnStoreOn]) ifTrue: [
            stream := StoreStream splitting: false.
            own := StoredObject from: (stream nextPut: $(; follow: anObject; nextPut: $); yourself).
            splits & own hasParts ifFalse: [^own]].
        anObject describeOn: (stream := StoreStream splitting: splits).
        ^StoredObject from: stream
    ]
]
