Object subclass: Specimen [
    | left right |
    <comment: 'I am a node for the memory tools to find. I take 24 bytes.'>

    Specimen class >> left: anObject [ ^self new left: anObject ]
    Specimen class >> left: anObject right: another [ ^(self left: anObject) right: another ]
    Specimen class >> category [ self error: 'The tools must not run the program''s code' ]

    left [ ^left ]
    left: anObject [ left := anObject ]
    right [ ^right ]
    right: anObject [ right := anObject ]
    printOn: aStream [ self error: 'The tools must not print me' ]
]

TestCase subclass: HeapToolTestCase [
    <comment: 'My tests hang what they build on the class variable Held, which no frame of theirs is needed to keep.'>
    Held := nil.

    HeapToolTestCase class >> isAbstract [ ^self == HeapToolTestCase ]

    tearDown [ Held := nil ]
]
