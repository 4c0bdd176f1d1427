"Prints the class reference, from the image that runs it:

    tools/run tools/class-reference.st >docs/classes.md"

Object subclass: ClassReference [
    | classes |
    <comment: 'I write the library''s classes as Markdown: a list for each topic, nested as the classes inherit.'>

    initialize [
        classes := (Smalltalk allClasses select: [:each | each isLibrary]) sorted: [:a :b | a name <= b name]
    ]

    write [
        | topics |
        topics := (classes collect: [:each | each category]) asSet sorted.
        stdout << '# Class reference'; nl; nl.
        self wrap: 'This page is made from the image by `tools/class-reference.st`. Each class has its superclass, its
comment, and the public selectors that it adds to those it inherits. In the REPL, `:class` and `:source` show more.'.
        stdout nl.
        self wrap: (', ' join: (topics collect: [:each | '[' , each capitalized , '](#' , each , ')'])).
        topics do: [:topic | self writeTopic: topic]
    ]

    "Private"
    writeTopic: topic [
        | members |
        members := classes select: [:each | each category = topic].
        stdout nl; << '## ' << topic capitalized; nl; nl.
        members do: [:each | (members includes: each superclass) ifFalse: [self write: each among: members indent: '']]
    ]
    write: class among: members indent: indent [
        | name |
        name := '**' , class name , '** (' , class superclass printString , ').'.
        self wrap: {name} , (self escape: class comment) substrings item: indent , '- ' quote: ''.
        self writeSelectorsOf: class class item: indent , '  - *Class:* '.
        self writeSelectorsOf: class item: indent , '  - *Instance:* '.
        members do: [:each | each superclass == class ifTrue: [self write: each among: members indent: indent , '  ']]
    ]
    writeSelectorsOf: behavior item: lead [
        | added |
        added := behavior methods reject: [:each | (self isPrivate: each) or: [self isOverride: each]].
        added ifNotEmpty: [self wrap: (added collect: [:each | each selector]) item: lead quote: '`']
    ]

    isOverride: method [
        ^method methodClass superclass ifNil: [false] ifNotNil: [:parent | parent canUnderstand: method selector]
    ]
    isPrivate: method [
        "By the library's habit, setName: gives a new instance its state."
        ^(method selector matchesRegex: 'primitive[A-Z].*|set(?!Bit:)[A-Z].*:')
            or: [(self headingOver: method) beginsWith: '"Private']
    ]
    headingOver: method [
        "The last comment before it that stands alone, as far in as the method does."
        | lines number depth |
        lines := (method sourceFile instVarNamed: #text) utf8Decoded lines.
        number := (method location copyAfterLast: $:) asInteger.
        depth := self depthOf: (lines at: number).
        (lines first: number) reverseDo: [:line |
            (line trimLeft beginsWith: '"') & ((self depthOf: line) <= depth) ifTrue: [^line trimLeft].
            ((line endsWith: '[') and: [(self depthOf: line) = 0]) ifTrue: [^'']].
        ^''
    ]
    depthOf: line [ ^line size - line trimLeft size ]

    escape: text [
        ^String streamContents: [:out |
            text do: [:each |
                ('\`*_<>[#|~+' includes: each) ifTrue: [out nextPut: $\].
                out nextPut: each]]
    ]
    wrap: text [ self wrap: text substrings item: '' quote: '' ]
    wrap: words item: lead quote: quote [
        | line margin |
        line := lead , quote , words first.
        margin := String new: (lead isEmpty ifTrue: [0] ifFalse: [(lead indexOf: $-) + 1]) withAll: Character space.
        words allButFirst do: [:word |
            line size + 1 + word size + quote size <= 120
                ifTrue: [line := line , ' ' , word]
                ifFalse: [
                    stdout << line << quote; nl.
                    line := margin , quote , word]].
        stdout << line << quote; nl
    ]
]

ClassReference new write
