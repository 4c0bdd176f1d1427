Object subclass: ObjectFile [
    <comment: 'I save one object with all that it leads to, and load it again, in this program or a later version of it.
Sharing and cycles come back, and variables go by name.'>

    Signature := #[137 84 101 110 79 98 106 10].
    Version := 1.
    DigestSize := 32.

    ObjectFile class [
        save: anObject to: file [
            "The file is replaced in one step, or is left as it was."
            | body |
            body := GraphWriter bytesFor: anObject.
            file asFileReference replaceStreamDo: [:out | self write: body on: out binary]
        ]
        load: file [
            | reference |
            reference := file asFileReference.
            ^reference binaryReadStreamDo: [:in | self readFrom: in named: reference pathString]
        ]
        bytesFor: anObject [
            "What the file would hold."
            ^ByteArray streamContents: [:out | self write: (GraphWriter bytesFor: anObject) on: out]
        ]
        fromBytes: aByteArray [ ^self readFrom: aByteArray readStream named: 'This ByteArray' ]

        "Private"
        write: body on: aStream [
            aStream nextPutAll: Signature; nextPut: Version; nextPutAll: (SHA256 hashMessage: body); nextPutAll: body
        ]
        readFrom: aStream named: name [
            | version digest body |
            (aStream next: Signature size) = Signature
                ifFalse: [^UnreadableGraph signal: name , ' is not an object file'].
            version := aStream next ifNil: [Version].
            version = Version ifFalse: [
                ^UnreadableGraph signal: ('{1} has format {2}, and this Tenure reads only format {3}'
                    format: {name. version. Version})].
            digest := aStream next: DigestSize.
            body := aStream upToEnd.
            digest = (SHA256 hashMessage: body)
                ifFalse: [^UnreadableGraph signal: name , ' is damaged or cut short: it does not match its checksum'].
            ^GraphReader read: body named: name
        ]
    ]
]
