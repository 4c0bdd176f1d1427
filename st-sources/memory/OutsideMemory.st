Object subclass: OutsideMemory [
    | bytes action ownerHash next |
    <shape: #weak>
    <comment: 'I stand for the bytes that one object holds outside the heap. My one indexed slot has that object, so I
hear of its death only after its finalizers, and those of whatever refers to it, have had their use of it.'>
    Chains := nil.
    Total := 0.

    OutsideMemory class [
        "Private"
        of: anObject [
            <atomic>
            | each |
            each := Chains ifNotNil: [Chains at: anObject identityHash ifAbsent: [nil]].
            [each isNil or: [each owner == anObject]] whileFalse: [each := each next].
            ^each
        ]
        of: anObject bytes: count release: aBlockOrNil [
            "The block hears whether to free the memory, or to leave that to others. It must not hold the object."
            <atomic>
            Chains ifNil: [
                Smalltalk addToStartUpList: self.
                Chains := Dictionary new].
            ^((self new: 1) setOwner: anObject action: aBlockOrNil) bytes: count
        ]
        ownersAndBytes [
            <atomic>
            ^Array streamContents: [:pairs |
                (Chains ifNil: [#()]) do: [:first | | each |
                    each := first.
                    [each isNil] whileFalse: [
                        pairs nextPut: {each owner. each bytes}.
                        each := each next]]]
        ]
        startUp [
            "An image holds none of it."
            Chains := nil.
            Total := 0
        ]
        tellPacer: total [ <primitive: 'setOutsideBytes' error: why> ^self primitiveFailed: why ]
    ]

    "Private"
    setOwner: anObject action: aBlockOrNil [
        self basicAt: 1 put: anObject; mourns: true.
        bytes := 0.
        action := aBlockOrNil.
        ownerHash := anObject identityHash.
        next := Chains at: ownerHash ifAbsent: [nil].
        Chains at: ownerHash put: self
    ]
    owner [ ^self basicAt: 1 ]
    next [ ^next ]
    next: aRecordOrNil [ next := aRecordOrNil ]
    bytes [ ^bytes ]
    bytes: count [
        <atomic>
        Total := Total + count - bytes.
        bytes := count.
        OutsideMemory tellPacer: Total
    ]
    release [ (self unlink and: [action notNil]) ifTrue: [action value: true] ]
    disown [ (self unlink and: [action notNil]) ifTrue: [action value: false] ]
    elementExpired: index [ self release ]
    unlink [
        "Answers whether I was still counted."
        <atomic>
        | before each |
        each := Chains ifNotNil: [Chains at: ownerHash ifAbsent: [nil]].
        [each == self] whileFalse: [each := (before := each ifNil: [^false]) next].
        before
            ifNil: [next ifNil: [Chains removeKey: ownerHash] ifNotNil: [Chains at: ownerHash put: next]]
            ifNotNil: [before next: next].
        self bytes: 0.
        ^true
    ]
]
