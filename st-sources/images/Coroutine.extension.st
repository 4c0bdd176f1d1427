Coroutine extend [
    contexts [ ^Context allOf: self ]
    captureNewest: newest oldest: oldest [ <primitive: 'captureFrames' error: why> ^self primitiveFailed: why ]
]
