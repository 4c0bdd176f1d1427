TestCase subclass: ExceptionTest [
    | log |
    <comment: 'The ANSI exception protocol, and the order in which handlers and unwind blocks run.'>

    setUp [ log := WriteStream on: String new ]
    assertLog: text [ self assert: log contents equals: text ]

    testReturning [
        self assert: ([Error signal] on: Error do: [1]) equals: 1.
        self assert: ([Error signal] on: Error do: [:error | error return]) equals: nil.
        self assert: ([Error signal] on: Error do: [:error | [error return: 2] on: Error do: [3]]) equals: 2
    ]
    testRetryUnwindsAndKeepsTheHandler [
        | tries |
        tries := 0.
        [[(tries := tries + 1) < 3 ifTrue: [Error signal]] ensure: [log print: tries]] on: Error do: #retry.
        self assertLog: '123'.
        self assert: ([Error signal: 'a'] on: Error do: [:error |
            error messageText = 'a' ifTrue: [error retryUsing: [Error signal: 'b']].
            error messageText]) equals: 'b'
    ]
    testOnlyResumableExceptionsResume [
        self assert: ([Notification signal] on: Notification do: [:it | it resume: 1]) equals: 1.
        self should: [[Error signal] on: Error do: [:error | error resume: 1]] raise: Error
    ]
    testPassAndOuter [
        | around |
        around := [:handler | [[Warning signal + 1] on: Warning do: handler] on: Warning do: [:it | it resume: 10]].
        self assert: (around value: [:it | it pass. 0]) equals: 11.
        self assert: (around value: [:it | it outer * 2]) equals: 20.
        self assert: (around value: [:it | it resume: it outer * 2]) equals: 21.
        self assert: ([Notification signal] on: Notification do: [:it | {it outer}]) equals: #(nil)
    ]
    testSignalingAgainFromTheHandler [
        self assert: ([{[Warning signal] on: Warning do: [:it | it return: it signal + 1]}]
            on: Warning do: [:it | it resume: 1]) equals: #(2).
        self assert: ([[{Warning signal}] on: Warning do: [:it | it resume: it signal + 1]]
            on: Warning do: [:it | it resume: 1]) equals: #(2)
    ]
    testResignalAsStartsFromTheSignaler [
        | answer |
        answer := [[{Error signal}] on: Notification do: [:it | it resume: #inner]]
            on: Error do: [:error | error resignalAs: Notification new].
        self assert: answer equals: #(inner).
        answer := [[[Warning signal] on: Warning do: [:it | it outer. #wrong]] on: ZeroDivide do: [#divide]]
            on: Warning do: [:it | it resignalAs: ZeroDivide new].
        self assert: answer equals: #divide
    ]
    testIsNested [
        self deny: ([Notification signal] on: Notification do: #isNested).
        self assert: ([[Notification signal] on: Notification do: #isNested] on: Notification do: [])
    ]
    testSets [
        | catches |
        catches := [:selector :class | [[class signal] on: selector do: [true]] on: Exception do: [false]].
        self assert: (catches value: ZeroDivide , Warning , InvalidArgument value: Warning).
        self deny: (catches value: ZeroDivide , Warning value: Error).
        self deny: (catches value: Error - ZeroDivide value: ZeroDivide).
        self assert: ([1 / 0] on: Warning do: [1] on: ZeroDivide do: [2]) equals: 2.
        self assert: ([1 / 0] on: Warning do: [1] on: Deadlock do: [2] on: Error do: [3]) equals: 3
    ]
    testAFinishedHandlerCannotBeUsed [
        | stale |
        stale := [Warning signal] on: Warning do: [:it | it].
        {[stale return: 1]. [stale retry]. [stale resume: 1]. [stale pass]. [stale outer]. [Warning new resume]}
            do: [:each | self should: each raise: Error whoseDescriptionIncludes: 'not being handled' description: '']
    ]
    testTexts [
        self assert: ([self error: 'why'] on: Error do: #messageText) equals: 'why'.
        self assert: ([nil foo] on: Error do: #messageText) equals: 'nil does not understand #foo'.
        self assert: ([nil foo] on: Error do: [:error | error signalerContext selector]) equals: #testTexts
    ]

    testUnwindBlocksRunInnermostFirstAfterTheHandler [
        [[[Error signal] ensure: [log << 'a']] ifCurtailed: [log << 'b']] on: Error do: [log << 'h'].
        [[log << 'c'] ifCurtailed: [log << 'x']] ensure: [log << 'd'].
        self assertLog: 'habcd'
    ]
    testAnErrorInAnUnwindBlock [
        | answer |
        answer := [[[Error signal: 'first'] ensure: [log << 'a'. Error signal: 'second']] ensure: [log << 'b']]
            on: Error do: #messageText.
        self assert: answer equals: 'second'; assertLog: 'ab'
    ]
    leaveFromHandler [ [[1 / 0] ensure: [log << 'a']] on: ZeroDivide do: [[^#left] ensure: [log << 'b']] ]
    testNonLocalReturnFromAHandler [ self assert: self leaveFromHandler equals: #left; assertLog: 'ba' ]
    nest: depth do: aBlock [
        ^depth = 0 ifTrue: [aBlock value] ifFalse: [
            [[self nest: depth - 1 do: aBlock] ensure: [log << 'x']] on: Error do: [:error | error pass]]
    ]
    testManyHandlersAndUnwindBlocks [
        self assert: ([self nest: 300 do: [1 / 0]] on: ZeroDivide do: [#caught]) equals: #caught.
        self assert: log contents size equals: 300
    ]
    testDefaultTextIsAString [ self assert: Error new messageText printString equals: '''Error''' ]
    testTheSignalerIsTheReceiverThatSignaled [
        self assert: ([3 error: 'x'] on: Error do: #signaler) equals: 3.
        self assert: ([Error signal: 'x' in: 4] on: Error do: #signaler) equals: 4.
        self assert: ([Error signal: 'x' withTag: 5] on: Error do: #tag) equals: 5
    ]
]
