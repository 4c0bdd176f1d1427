Error subclass: SystemError [
    | name parameter |
    <comment: 'I say why a primitive could not make an object. My name is its reason, and my parameter the size that was
asked for. If only memory was lacking I ask for room, and otherwise I am signaled.'>

    SystemError class >> named: why parameter: size [
        | class |
        class := why == #negativeSize
            ifTrue: [NegativeSize]
            ifFalse: [why == #notIndexable ifTrue: [NotIndexable] ifFalse: [self]].
        ^class new setName: why parameter: size
    ]
    setName: why parameter: size [ name := why. parameter := size ]

    name [ ^name ]
    parameter [ ^parameter ]

    handleErrorFor: aClass [
        "Returns only if it is worth trying again."
        name == #noMemory ifTrue: [^ObjectMemory makeSpaceFor: ObjectMemory bytesRefused].
        self signalFor: aClass
    ]
    signalFor: aClass [
        name == #noMemory ifTrue: [^OutOfMemory signalFor: ObjectMemory bytesRefused].
        name == #tooLarge ifTrue: [^OutOfMemory signal: 'No object can have ' , parameter printString , ' elements'].
        ^self signal: 'Cannot make ' , aClass nameWithArticle , ': ' , self explanation
    ]
    explanation [
        name == #badArgument ifTrue: [^'the size must be an integer, not ' , parameter shortPrintString].
        name == #protected ifTrue: [^'only the VM makes them'].
        ^PrimitiveFailed explain: name
    ]
]
