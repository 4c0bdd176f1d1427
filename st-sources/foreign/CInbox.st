Object subclass: CInbox [
    <comment: 'I hear from C''s other threads: that a blocking call has returned, or that one of them waits in a
callback. That goes to the process whose call it belongs to, or else to a new one.'>
    Calls := nil.
    Doorbell := nil.
    Reader := nil.

    CInbox class [
        "Private"
        open [
            <atomic>
            Doorbell ifNil: [
                Smalltalk addToStartUpList: self.
                Calls := Dictionary new.
                self setDoorbell: (Doorbell := Semaphore new)].
            (Reader notNil and: [Reader isTerminated not]) ifTrue: [^self].
            Reader := [[self readAll. Doorbell wait] repeat] forkAt: Processor highIOPriority named: 'C threads'
        ]
        startUp [
            Doorbell ifNil: [^self].
            Reader abandon.
            Doorbell := Reader := nil.
            Calls do: [:each | each noteLoss]
        ]
        expect: aBlockingCall as: number [ Calls at: number put: aBlockingCall ]
        forget: number [ Calls removeKey: number ]

        readAll [
            | news |
            [(news := self takeNews) isNil] whileFalse: [
                [self hear: news last from: (news first ifNotNil: [:number | Calls at: number])]
                    on: Error do: [:error | BackgroundTask report: error in: 'the end of a blocking call']]
        ]
        hear: visitOrNil from: aCallOrNil [
            <atomic>
            | visit callback |
            visitOrNil ifNil: [^aCallOrNil noteReturn].
            visit := CConversation new begin: visitOrNil.
            callback := visit next ifNil: [^visit end].
            (aCallOrNil ifNil: [callback call])
                ifNil: [[[visit serve] ensure: [visit end]] forkAt: callback priority named: 'a callback from C']
                ifNotNil: [:call | call noteVisit: visit]
        ]
        setDoorbell: aSemaphore [ <primitive: 'cSetDoorbell'> ]
        takeNews [ <primitive: 'cTakeNews'> ]
    ]
]
