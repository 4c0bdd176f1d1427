SequenceableCollection subclass: Text [
    | string runs |
    <comment: 'I am a String whose characters each have an Array of attributes, which can be any objects. Nothing here
shows them.'>

    Text class [
        new [ ^self fromString: String new ]
        new: size [ ^self fromString: (String new: size) ]
        ofSize: size [ ^self new: size ]
        fromString: aString [ ^self string: aString attributes: #() ]
        string: aString attribute: anObject [ ^self string: aString attributes: {anObject} ]
        string: aString attributes: objects [
            ^self string: aString runs: (RunArray new add: objects asArray withOccurrences: aString size; yourself)
        ]
        string: aString runs: aRunArray [ ^self basicNew setString: aString copy runs: aRunArray ]
    ]

    setString: aString runs: aRunArray [
        string := aString.
        runs := aRunArray
    ]
    postCopy [ self setString: string copy runs: runs copy ]

    string [ ^string ]
    runs [ ^runs ]
    size [ ^string size ]
    at: index [ ^string at: index ]
    at: index put: aCharacter [ ^string at: index put: aCharacter ]
    attributesAt: index [ ^runs at: index ]
    addAttribute: anObject [ self addAttribute: anObject from: 1 to: self size ]
    addAttribute: anObject from: start to: stop [
        start to: stop do: [:index | runs at: index put: ((runs at: index) copyWith: anObject) withoutDuplicates]
    ]
    allBold [ self addAttribute: TextEmphasis bold ]

    , other [ ^Text string: string , other asString runs: (runs asArray , other asText runs) asRunArray ]
    copyFrom: start to: stop [
        ^Text string: (string copyFrom: start to: stop) runs: (runs asArray copyFrom: start to: stop) asRunArray
    ]
    = other [ "Attributes do not count." ^(other isKindOf: Text) and: [string = other asString] ]
    hash [ ^string hash ]
    isText [ ^true ]
    asText [ ^self ]
    asString [ ^string ]
    printOn: aStream [ aStream nextPutAll: 'a Text for '; print: string ]
]

Object subclass: TextEmphasis [
    | name |
    <comment: 'I am an attribute of a Text.'>

    TextEmphasis class >> bold [ ^self new setName: #bold ]
    TextEmphasis class >> italic [ ^self new setName: #italic ]
    TextEmphasis class >> underlined [ ^self new setName: #underlined ]

    setName: aSymbol [ name := aSymbol ]

    name [ ^name ]
    = other [ ^self class == other class and: [name == other name] ]
    hash [ ^name hash ]
]
