Object subclass: ProgramOutline [
    | surveys image classes shortNames live globals scriptVariables selectors replaced hasProxies isPartial
      compilesUnknownCode selectorSpelling globalSpelling |
    <comment: 'I am the classes, globals and selectors that there would be if some surveyed files were loaded into
this image. Nothing runs to find that out. Where I cannot tell, I assume that a thing exists.'>

    ProgramOutline class [
        of: surveys [ ^self of: surveys over: ImageOutline new ]
        of: surveys over: anImageOutline [ ^self new setImage: anImageOutline; read: surveys ]
    ]

    setImage: anImageOutline [ image := anImageOutline ]

    surveys [ ^surveys ]
    isPartial [ "Whether the program loads files that I have not seen." ^isPartial ]
    isFullyKnown [ "Nor does it compile code that it computes." ^(isPartial | compilesUnknownCode) not ]
    hasProxies [ "Whether some class has a doesNotUnderstand: of its own." ^hasProxies or: [image hasProxies] ]
    replacedBy: aSourcePart [
        "The earlier method of that class and selector, or nil."
        ^replaced at: aSourcePart ifAbsent: [nil]
    ]

    isOnlyUse: mention [
        "Whether its word is nowhere else: not in other code, not as a variable, and not in a String of its file."
        | word |
        word := mention name copyWithout: $:.
        surveys do: [:survey |
            {mention name. word asSymbol} do: [:name |
                survey mentionsOf: name do: [:each | each send = mention ifFalse: [^false]]]].
        mention survey mentionsOf: #String do: [:each | (each text includesSubstring: word) ifTrue: [^false]].
        ^true
    ]

    "Classes"
    outlineOf: aBehavior [
        | class outline |
        class := aBehavior instanceSide.
        outline := live at: class ifAbsentPut: [ClassOutline named: class globalName in: self live: class].
        ^aBehavior isMeta ifTrue: [outline classSide] ifFalse: [outline]
    ]
    classNamed: name in: namespace [
        "Nil if there is none. Imports are not followed: in the end, a class of any namespace will do."
        namespace ifNotNil: [
            (self classAt: (namespace , '.' , name) asSymbol) ifNotNil: [:class | ^class].
            ^self classNamed: name in: namespace namespacePart].
        ^(self classAt: name) ifNil: [shortNames at: name withoutNamespace ifAbsent: [
            (name includes: $.) ifTrue: [self classAt: name withoutNamespace]]]
    ]
    shadowedBy: aClassOutline [
        "The class in the image that has the same name, or nil."
        ^aClassOutline live isNil ifTrue: [self liveClassAt: aClassOutline name withoutNamespace]
    ]
    ownerOf: aSourcePart [
        "Its class or metaclass, or nil."
        ^(self classNamed: (aSourcePart owner ifNil: [^nil]) name in: aSourcePart namespace)
            ifNotNil: [:class | aSourcePart isClassSide ifTrue: [class classSide] ifFalse: [class]]
    ]
    anyClassHasVariable: name [
        ^classes anySatisfy: [:each | (each hasVariable: name) or: [each classSide hasVariable: name]]
    ]

    "Variables"
    globalNamed: name in: namespace [
        "A ClassOutline, the Mention that sets it, a binding in the image, or nil."
        ^(self classNamed: name in: namespace) ifNil: [globals at: name ifAbsent: [Smalltalk bindingOf: name]]
    ]
    scriptVariableNamed: name [ ^scriptVariables at: name ifAbsent: [VariableScope script bindingOf: name] ]
    globalNames [ ^shortNames keys , globals keys , image globalNames ]
    addScriptVariables: associations [
        "Such as those of a frame in the debugger."
        associations do: [:each | scriptVariables at: each key put: each]
    ]
    scriptVariableNames [ ^scriptVariables keys , VariableScope script keys ]
    globalNearest: name [
        globalSpelling ifNil: [globalSpelling := Spelling among: shortNames keys , globals keys].
        ^globalSpelling nearest: name orElse: (image globalSpelling nearest: name)
    ]

    "Selectors"
    implements: selector [ ^(selectors includesKey: selector) or: [image selectors includes: selector] ]
    compiles: selector [
        "Whether a class that I cannot name is given that method."
        ^(selectors at: selector ifAbsent: [false])
    ]
    selectorsDo: aBlock [
        selectors keysDo: aBlock.
        image selectors do: [:each | (selectors includesKey: each) ifFalse: [aBlock value: each]]
    ]
    selectorNearest: selector [
        selectorSpelling ifNil: [selectorSpelling := Spelling among: selectors keys].
        ^selectorSpelling nearest: selector orElse: (image selectorSpelling nearest: selector)
    ]

    "Private"
    classAt: name [ ^classes at: name ifAbsent: [(globals includesKey: name) ifFalse: [self liveClassAt: name]] ]
    liveClassAt: name [ ^(Smalltalk classNamed: name) ifNotNil: [:class | self outlineOf: class] ]

    read: someSurveys [
        surveys := someSurveys.
        classes := IdentityDictionary new.
        shortNames := IdentityDictionary new.
        live := IdentityDictionary new.
        globals := IdentityDictionary new.
        scriptVariables := IdentityDictionary new.
        selectors := IdentityDictionary new.
        replaced := IdentityDictionary new.
        hasProxies := isPartial := compilesUnknownCode := false.
        surveys do: [:each | self addNamesOf: each].
        surveys do: [:survey | survey declarations classes do: [:each | self link: each]].
        surveys do: [:each | self addMethodsOf: each]
    ]
    addNamesOf: survey [
        | declared |
        declared := survey declarations.
        declared classes do: [:each | each isDefinition ifTrue: [self define: each]].
        declared globals keysAndValuesDo: [:name :mention | globals at: name ifAbsentPut: [mention]].
        declared scriptVariables keysAndValuesDo: [:name :mention | scriptVariables at: name ifAbsentPut: [mention]].
        declared selectors do: [:each | selectors at: each put: true].
        survey namespaces do: [:each | self addNamespace: each].
        (declared compilesUnknownCode | declared loadsUnknownFiles and: [(image isLibraryFile: survey) not]) ifTrue: [
            compilesUnknownCode := compilesUnknownCode | declared compilesUnknownCode.
            isPartial := isPartial | declared loadsUnknownFiles]
    ]
    addNamespace: pathOrNil [
        pathOrNil ifNil: [^self].
        globals at: pathOrNil withoutNamespace ifAbsentPut: [true].
        self addNamespace: pathOrNil namespacePart
    ]
    define: declaration [
        | class |
        class := classes at: declaration name ifAbsentPut: [ClassOutline named: declaration name in: self live: nil].
        class addDefinition: declaration.
        shortNames at: declaration name withoutNamespace put: class.
        self addNamespace: declaration name namespacePart
    ]
    link: declaration [
        | namespace class |
        namespace := declaration part namespace.
        class := declaration isDefinition
            ifTrue: [classes at: declaration name]
            ifFalse: [(self classNamed: declaration name in: namespace) ifNil: [^self]].
        declaration isDefinition ifTrue: [self link: class toSuperclassIn: declaration].
        declaration membersDo: [:name :role :mention |
            role == #trait ifTrue: [class addTrait: (self classNamed: name in: namespace)].
            role == #symbol ifTrue: [selectors at: name put: true].
            class add: name as: role at: mention]
    ]
    link: class toSuperclassIn: declaration [
        "The files may be separate scripts, so another's class may not hide the library's."
        | parent |
        declaration superclassName == #nil ifTrue: [^class beRoot].
        declaration superclassName isEmpty ifTrue: [^class addParent: nil].
        parent := self classNamed: declaration superclassName in: declaration part namespace.
        parent == class ifTrue: [^class addParent: (self classNamed: class name withoutNamespace besides: class)].
        class addParent: parent.
        (parent isNil or: [parent isDefinedIn: declaration part survey])
            ifFalse: [(self shadowedBy: parent) ifNotNil: [:hidden | class addParent: hidden]]
    ]
    classNamed: name besides: class [
        ^(classes at: name ifAbsent: [class]) in: [:found |
            found == class ifTrue: [self shadowedBy: class] ifFalse: [found]]
    ]
    addMethodsOf: survey [
        survey parts do: [:part |
            (part isMethod and: [part name notNil]) ifTrue: [
                selectors at: part name ifAbsentPut: [false].
                (self ownerOf: part) ifNotNil: [:class |
                    (class addMethod: part) ifNotNil: [:earlier | replaced at: part put: earlier].
                    part name == #doesNotUnderstand: ifTrue: [
                        hasProxies := hasProxies | class handlesUnknownMessages]]]]
    ]
]
