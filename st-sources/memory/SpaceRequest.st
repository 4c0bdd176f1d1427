Notification subclass: SpaceRequest [
    <comment: 'I make room for a primitive and try it again. One that makes several objects can fail once for each, and
the earlier ones are garbage by then. So I first ask the request that I am nested in how much it wanted, and add that.'>

    SpaceRequest class >> retry: aBlock [
        | bytes |
        bytes := ObjectMemory bytesRefused + self signal.
        ObjectMemory makeSpaceFor: bytes.
        (ObjectMemory hasRoomFor: bytes) ifFalse: [^OutOfMemory signalFor: bytes].
        ^aBlock on: self do: [:request | request resume: bytes]
    ]

    defaultAction [ ^0 ]
]
