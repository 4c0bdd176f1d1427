"Pharo's, Squeak's and Cuis's names for text."

String extend [
    isWideString [ ^self isByteString not ]
    includesSubString: part [ ^self includesSubstring: part ]
    asClass [ ^Smalltalk at: self asSymbol ]
    asClassIfAbsent: aBlock [ ^Smalltalk at: self asSymbol ifAbsent: aBlock ]
    asWideString [ ^self asString ]
    translated [ "There is one language." ^self ]
    asText [ ^Text fromString: self ]
]

Character class extend [
    leadingChar: language code: code [ "Squeak's tag for a language is dropped." ^self value: code ]
]

Regex class extend [
    for: aRegex [ "For what RxParser answers." ^aRegex copy ]
]

Object subclass: RxParser [
    <comment: 'In Pharo I am the first of two steps from text to a matcher. Here a Regex is both.'>

    RxParser class >> preferredMatcherClass [ ^Regex ]
    RxParser class >> parse: aString [ ^aString asRegex ]

    parse: aString [ ^aString asRegex ]
]
