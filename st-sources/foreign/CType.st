Object subclass: CType [
    | scalarKind referent name size alignment pointer constPointer |
    <comment: 'I am a type of C''s. I know how my values are laid out, read, written and passed. An instance of just me
is void.'>
    Void := nil.

    CType class [
        named: text [
            "A type that needs no declaration, such as 'unsigned char *' or 'int32_t[4]'."
            ^CLibrary process type: text
        ]
        void [ ^Void ifNil: [Void := self basicNew setKind: #void referent: nil; setName: 'void'; yourself] ]
    ]

    size [ "In bytes." ^size ifNil: [CDeclarationError signal: 'The size of ' , self printString , ' is not known'] ]
    alignment [ ^alignment ifNil: [self size] ]
    isComplete [ ^size notNil ]
    pointer [ ^pointer ifNil: [pointer := CPointerType to: self const: false] ]
    arrayOf: count [ ^CArrayType of: self count: count ]

    new [ "A pointer to one of me, all zeros. It is freed by hand, or else when nothing points into it." ^self new: 1 ]
    new: count [
        (count isInteger and: [count >= 0])
            ifFalse: [^InvalidArgument signal: count shortPrintString , ' is not a count of elements'].
        ^CMemory allocate: self size * count for: self
    ]
    newWith: anObject [ ^self new value: anObject; yourself ]
    newWithAll: aCollection [ ^(self new: aCollection size) putAll: aCollection ]

    printOn: aStream [ aStream nextPutAll: (self declaring: '') ]
    shallowCopy [ ]

    "Private"
    isVoid [ ^self == Void ]
    isIntegerType [ ^false ]
    isPointerType [ ^false ]
    isArrayType [ ^false ]
    isStructType [ ^false ]
    isFunctionType [ ^false ]
    isByte [ ^false ]
    isLike: aType [ "Whether a pointer to one may stand for a pointer to the other." ^self == aType ]
    isElementOf: anArray [ ^self isVoid ]
    declaring: declarator [
        (declarator isEmpty or: [declarator first == $[]) ifTrue: [^name , declarator].
        ^name , ' ' , declarator
    ]
    asConst [ ^CConstType on: self ]
    unqualified [ ]
    constPointer [ ^constPointer ifNil: [constPointer := CPointerType to: self const: true] ]
    asParameter [ ]
    nameIfAnonymous: aString [ ]

    elementOf: aPointer at: index [ ^self readFrom: aPointer at: (aPointer offsetOf: index) ]
    plain: anObject [ "What the primitives take for it, where C may keep that." ^nil ]
    plain: anObject for: aCall [ "The same, where it has to last only for that call." ^self plain: anObject ]
    handleFor: aPointer [ "What a program is given for a pointer to me." ^aPointer ]
    scalarsAt: offset do: aBlock [ aBlock value: offset value: self ]
    layout [ ^nil ]
    refuse: anObject because: reason [ ^InvalidArgument signal: anObject shortPrintString , ' ' , reason ]

    setName: aString [ name := aString ]
    setKind: aSymbol referent: aTypeOrNil [
        "Answers the size and the signedness of a scalar of that kind."
        <primitive: 'cSetKind' error: why>
        ^self primitiveFailed: why
    ]
]
