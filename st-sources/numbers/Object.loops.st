"The compiler inlines to:do:, to:by:do: and timesRepeat:, and first sends these to a receiver that it cannot see is an
 Integer. Anything with <= and + can count, but one with its own method for the loop must not be passed over."
Object extend [
    "Private"
    asLoopCounterFrom: start [
        self == start ifFalse: [^self].
        self checkInlined: #to:do:; checkInlined: #to:by:do:.
        (self respondsTo: #<=) ifFalse: [
            (MessageNotUnderstood new message: (Message selector: #to:do:); receiver: self; yourself) signal]
    ]
    checkInlinedRepeat [
        self checkInlined: #timesRepeat:.
        self isNumber ifFalse: [self errorNotANumberFor: #timesRepeat:]
    ]
    checkInlined: selector [
        ({nil. Number. Integer. Character} includes: (self class whichClassIncludesSelector: selector)) ifFalse: [
            self error: ('The compiler inlined this loop, so {1}>>{2} is not reached; write yourself after the block'
                format: {self class. selector})]
    ]
]

Integer extend [
    "Private"
    asLoopCounterFrom: start [ ]
    checkInlinedRepeat [ ]
]

Float extend [
    "Private"
    asLoopCounterFrom: start [
        "I am a whole number of steps from start. This is what an Interval has there, which is rounded only once."
        | distance |
        distance := self - start.
        distance abs < 1.0e15 ifFalse: [^self].
        distance = 0.0 ifTrue: [^self].
        ^(distance + (distance > 0.0 ifTrue: [0.5] ifFalse: [-0.5])) truncated + start
    ]
]
