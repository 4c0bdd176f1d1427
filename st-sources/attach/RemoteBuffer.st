LineOutputBuffer subclass: RemoteBuffer [
    | channel kind |
    <comment: 'I stand in for the buffer of stdout or stderr, in a process that converses through a RemoteConsole.'>

    RemoteBuffer class >> for: aStandardStream on: aReplChannel [
        ^self new setChannel: aReplChannel kind: aStandardStream name; file: aStandardStream; neverBecomeDue
    ]

    setChannel: aReplChannel kind: aString [
        channel := aReplChannel.
        kind := aString
    ]

    "Private"
    drain [
        | unsent |
        unsent := self takeBytes: self size.
        self discard.
        unsent isEmpty ifFalse: [channel send: kind bytes: unsent]
    ]
]
