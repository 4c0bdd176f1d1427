TestCase subclass: ClassCommentTest [
    testEveryLibraryClassHasAComment [
        | classes |
        classes := VariableScope library values select: [:each | each isClass].
        self assert: (classes includes: Fraction).
        self assertEmpty: (classes select: [:each | each comment isEmptyOrNil])
    ]
]
