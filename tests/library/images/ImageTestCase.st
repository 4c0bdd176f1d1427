TestCase subclass: ImageTestCase [
    | folder |
    <comment: 'My subclasses start Tenure again and again in an empty folder, under the stress that this run is under.'>

    ImageTestCase class >> isAbstract [ ^self == ImageTestCase ]

    setUp [ folder := FileReference newTemporaryDirectory ]
    tearDown [ folder deleteAll ]

    command [
        | stressed |
        stressed := '/proc/self/cmdline' asFileReference contents includesSubstring: '--gc-stress'.
        ^{'/proc/self/exe' asFileReference canonicalize pathString. '--verify-heap'}
            , (stressed ifTrue: [#('--gc-stress')] ifFalse: [#()])
    ]
    run: words input: text [ ^(OSCommand arguments: words) directory: folder; input: text; run ]
    tenure: words [ ^self run: self command , words input: '' ]

    assert: aCommand prints: text [
        self assert: aCommand output , aCommand errorOutput
            equals: (text isEmpty ifTrue: [''] ifFalse: [text , String lf]).
        self assert: aCommand status equals: 0
    ]
    assert: aCommand failsWith: text [
        self assert: (aCommand errorOutput includesSubstring: text) description: aCommand errorOutput.
        self assert: aCommand status equals: 1
    ]

    save: code [ self assert: (self tenure: {'--save'. 'a.image'. '-e'. code}) prints: '' ]
    resume: code [ ^self tenure: {'-i'. 'a.image'. '-p'. code} ]
    after: code resuming: expression answers: text [ self save: code; assert: (self resume: expression) prints: text ]
    imageHas: text [ ^(folder / 'a.image') binaryContents asString includesSubstring: text ]
]
