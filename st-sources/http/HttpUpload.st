Object subclass: HttpUpload [
    | fileName contentType bytes |
    <comment: 'I am a file that came in a form.'>

    setName: aString type: aStringOrNil bytes: aByteArray [
        fileName := (aString searchRegex: '[^/\\\x00]*\z') match.
        (#('.' '..') includes: fileName) ifTrue: [fileName := ''].
        contentType := aStringOrNil.
        bytes := aByteArray
    ]
    fileName [ "As the client gave it, but with no folders. It may be empty." ^fileName ]
    contentType [ ^contentType ]
    bytes [ ^bytes ]
    text [ ^bytes utf8Decoded ]
]
