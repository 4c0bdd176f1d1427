ScratchFolderTest subclass: CodecTest [
    filter: bytes through: arguments [ ^((OSCommand arguments: arguments) input: bytes; run) check outputBytes ]
    noise: size [
        | random |
        random := Random seed: size.
        ^ByteArray withAll: ((1 to: size) collect: [:each | (random nextInt: 256) - 1])
    ]

    testGzipAgreesWithTheCommand [
        {#[]. #[7]. self noise: 140000. ByteArray new: 300000} do: [:bytes |
            self assert: (self filter: bytes gzipped through: #('gunzip')) = bytes.
            self assert: (self filter: bytes through: #('gzip')) gunzipped = bytes]
    ]
    testAppendedMembersReadAsOne [
        #('one' '' 'λ') do: [:each | file appendStreamDo: [:out | out gzip; << each]].
        self assert: (file readStreamDo: [:in | in gzip contents]) equals: 'oneλ'
    ]
    testFlushLetsAReaderSeeAll [
        file writeStreamDo: [:out |
            out gzip; << 'first'; nl; flush.
            self assert: (file readStreamDo: [:in | in gzip nextLine]) equals: 'first']
    ]
    testDamagedGzip [
        | bytes |
        bytes := 'some text' gzipped.
        self should: [(bytes allButLast: 3) gunzipped] raise: EncodingError saying: 'ends in the middle of its gzip'.
        self should: [(bytes allButLast: 8) , (ByteArray new: 8) in: #gunzipped]
            raise: EncodingError saying: 'not gzip'.
        self should: ['plain' utf8Encoded gunzipped] raise: EncodingError saying: 'not gzip'
    ]
    testEncodings [
        self assert: ('€é' encodeWith: 'windows-1252') equals: #[128 233].
        self assert: (#[254 255 0 97 0 13 216 61 222 0] decodeWith: 'UTF-16')
            equals: 'a' , Character cr asString , '😀'.
        self assert: ('日' encodeWith: 'ISO-2022-JP') equals: #[27 36 66 70 124 27 40 66].
        self should: ['a' encodeWith: 'klingon'] raise: EncodingError saying: 'no encoding ''klingon'''
    ]
    testCharactersThatStraddleBuffers [
        | lines |
        lines := (1 to: 3000) collect: [:each | '日本😀' , each printString].
        #('UTF-16' 'UTF-32BE' 'GB18030') do: [:encoding |
            file writeStreamDo: [:out | out gzip; encoding: encoding. lines do: [:each | out << each; crlf]].
            self assert: (file readStreamDo: [:in | in gzip; encoding: encoding; lines]) = lines]
    ]
    testAnEncodingCanStartAfterAHeader [
        file writeStreamDo: [:out | out << 'latin1'; nl; encoding: 'latin1'; << 'é'].
        self assert: (file readStreamDo: [:in | in encoding: in nextLine; upToEnd]) equals: 'é';
            assert: file size equals: 8
    ]
    testWhatDoesNotFitIsRefusedWhereItStands [
        file writeStreamDo: [:out |
            out encoding: 'latin1'; << 'é'.
            self should: [out << 'λ'] raise: EncodingError saying: 'latin1 has no place for $λ'].
        file contents: #[97 10 129].
        file readStreamDo: [:in |
            self assert: (in encoding: 'windows-1252'; nextLine) equals: 'a'.
            self should: [in nextLine] raise: EncodingError saying: 'is not windows-1252, at byte 2']
    ]
    testADroppedStreamIsFinished [
        [file writeStream gzip; << 'kept'] forkAndWait.
        OpenResources closeDropped.
        self assert: file binaryContents gunzipped asString equals: 'kept'
    ]

    testDigestsAgreeWithTheCommands [
        {MD5. SHA1. SHA256. SHA512} do: [:function |
            #(0 55 64 129 70000) do: [:size |
                file contents: (self noise: size).
                self assert: (file binaryReadStreamDo: [:in | function hashStream: in]) hex
                    equals: (OSCommand run: {function name asLowercase , 'sum'.
                        file fullName}) output substrings first]]
    ]
    testADigestGoesOn [
        | function |
        function := SHA256 new << 'caf'.
        self assert: function digest equals: 'caf' sha256; assert: (function copy << 'e') digest equals: 'cafe' sha256.
        self assert: (function << $é) digest equals: 'café' utf8Encoded sha256
    ]
    testHmacOfRfc4231 [
        self assert: (SHA256 hmac: 'what do ya want for nothing?' key: 'Jefe') hex
            equals: '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843'.
        self assert: (SHA256 hmac: 'Test Using Larger Than Block-Size Key - Hash Key First'
                key: (ByteArray new: 131 withAll: 16rAA)) hex
            equals: '60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54'
    ]
    testSecureRandom [
        self assert: (SecureRandom bytes: 10000) asSet size equals: 256; deny: SecureRandom token = SecureRandom token.
        self assert: ((SecureRandom new nextInt: 6) between: 1 and: 6); should: [SecureRandom seed: 1] raise: Error
    ]
]
