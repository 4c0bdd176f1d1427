Object subclass: HttpForm [
    <comment: 'I encode and decode the fields of queries and forms, which are Associations in order.'>

    HttpForm class [
        encode: fields [
            "Takes a Dictionary or Associations. A value that is a collection gives its name once for each element."
            ^'&' join: (Array streamContents: [:out |
                self fieldsOf: fields do: [:name :value |
                    out nextPut: name urlEncoded , '=' , value displayString urlEncoded]])
        ]
        escapeUrl: text [
            "Only what no URL can hold, as a browser does."
            ^text copyWithRegex: '[^!-~]+' matchesTranslatedUsing: [:each | each urlEncoded]
        ]
        decode: text [
            ^(text substrings: '&')
                collect: [:each | (self unescape: (each copyUpTo: $=)) -> (self unescape: (each copyAfter: $=))]
        ]

        "Multipart, by RFC 7578"
        hasFiles: fields [
            self fieldsOf: fields do: [:name :value | (value isKindOf: FileReference) ifTrue: [^true]].
            ^false
        ]
        encode: fields boundary: boundary [
            | out |
            out := MemoryStream new.
            self fieldsOf: fields do: [:name :value |
                out << '--' << boundary; crlf; << 'Content-Disposition: form-data; name=' << (self quote: name).
                (value isKindOf: FileReference)
                    ifTrue: [out << '; filename=' << (self quote: value basename); crlf;
                        << 'Content-Type: ' << (HttpFiles typeOf: value); crlf; crlf; nextPutAll: value binaryContents]
                    ifFalse: [out crlf; crlf; << value displayString].
                out crlf].
            ^out << '--' << boundary << '--'; crlf; bytes
        ]
        decode: bytes boundary: boundaryOrNil [
            "The bytes are searched as Latin-1, which keeps their positions."
            | text delimiter start fields |
            text := String crlf , bytes asString.
            delimiter := String crlf , '--' , (boundaryOrNil ifNil: [^self refuse]).
            fields := OrderedCollection new.
            start := self indexOf: delimiter in: text from: 1.
            [text includesSubstring: '--' at: (start := start + delimiter size)] whileFalse: [| headEnd end |
                headEnd := self indexOf: String crlf , String crlf in: text from: start.
                end := self indexOf: delimiter in: text from: headEnd + 2.
                fields addLast: (self fieldFor: (bytes copyFrom: start - 2 to: headEnd - 3) utf8Decoded
                    holding: (bytes copyFrom: (headEnd + 2 min: end - 2) to: end - 3)).
                start := end].
            ^fields asArray
        ]

        "Private"
        fieldsOf: fields do: aBlock [
            (fields isDictionary ifTrue: [fields associationCopies] ifFalse: [fields]) do: [:field | | values |
                values := field value.
                (values isCollection and: [values isString not]) ifFalse: [values := {values}].
                values do: [:each | each ifNotNil: [aBlock value: field key displayString value: each]]]
        ]
        unescape: text [
            | spaced |
            spaced := (text includes: $+) ifTrue: [text copyReplaceAll: '+' with: ' '] ifFalse: [text].
            ^(spaced includes: $%) ifTrue: [spaced urlDecoded] ifFalse: [spaced]
        ]
        quote: text [
            ^(text copyWithRegex: '["\r\n]' matchesTranslatedUsing: [:each | each urlEncoded]) surroundedBy: '"'
        ]
        indexOf: part in: text from: start [
            | index |
            ^(index := text findString: part startingAt: start) > 0 ifTrue: [index] ifFalse: [self refuse]
        ]
        fieldFor: head holding: bytes [
            | header disposition name |
            header := [:wanted | (head searchRegex: '(?im)^' , wanted , ':[ \t]*([^\r\n]*)') at: 1].
            disposition := (header value: 'content-disposition') ifNil: [^self refuse].
            name := (HttpHeaders parameter: 'name' in: disposition) ifNil: [^self refuse].
            ^name -> ((HttpHeaders parameter: 'filename' in: disposition)
                ifNil: [bytes utf8Decoded]
                ifNotNil: [:fileName |
                    HttpUpload new setName: fileName type: (header value: 'content-type') bytes: bytes])
        ]
        refuse [ ^HttpError status: 400 text: 'The multipart form is malformed' ]
    ]
]
