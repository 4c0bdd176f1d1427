Object subclass: HttpMessage [
    | headers body |
    <comment: 'I am a request or a response: headers and a body.'>

    headers [ ^headers ifNil: [headers := HttpHeaders new] ]
    headerAt: name [ "Nil if there is none." ^self headers at: name ifAbsent: [nil] ]
    headerAt: name put: value [ ^self headers at: name put: value ]
    contentType [
        "In lower case, without its parameters. Nil if there is none."
        ^(self headerAt: 'content-type') ifNotNil: [:type | (type copyUpTo: $;) trimBoth asLowercase]
    ]

    bytes [ ^self subclassResponsibility ]
    text [
        "In the charset that my headers name, or else UTF-8."
        ^self charset ifNil: [self bytes utf8Decoded] ifNotNil: [:charset | self bytes decodeWith: charset]
    ]
    json [ ^Json parse: self bytes ]

    "Private"
    charset [
        "Nil for UTF-8."
        ^(HttpHeaders parameter: 'charset' in: ((self headerAt: 'content-type') ifNil: [^nil]))
            ifNotNil: [:name | (name sameAs: 'utf-8') ifFalse: [name]]
    ]
]
