VmRecord subclass: CapturedFrames [
    | newest skippedCount oldest |
    <comment: 'I am the two ends of a stack, and the number of frames between them.'>

    "Private"
    newestContext [ "Or nil. Its senders go as far as was captured." ^Context chainOf: newest ]
    skippedCount [ ^skippedCount ]
    firstOldContext [ "The newest of the other end, or nil." ^Context chainOf: oldest ]
]
