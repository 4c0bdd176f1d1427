Object subclass: CMishap [
    <comment: 'I tell of what C has done wrong at a point where nothing could be signaled.'>

    CMishap class [
        "Private"
        check [
            | what |
            what := self take ifNil: [^self].
            what isInteger ifTrue: [^self endBy: what].
            CError signal: ((Dictionary newFromPairs: #(
                textTooLong 'C answered a string that is too long for the heap'
                unreadableText 'C answered a char * that leads to no text: declare it void *'
                releasedCallback 'C called a block after its call had ended, or a CCallback that had been released'
                callbackOnOtherThread 'C called a block from another thread, which only a blocking call allows'
                callbackOutsideCall 'C called a CCallback while no call was running, as a signal''s handler would'))
                    at: what)
        ]
        endBy: signal [
            "C may have left any memory in any state, so no handler is asked and nothing is unwound."
            | name |
            Processor activeProcess priority: Processor highestPriority.
            name := (Dictionary newFromPairs: #(4 'SIGILL' 6 'SIGABRT' 7 'SIGBUS' 8 'SIGFPE' 11 'SIGSEGV')) at: signal.
            [stdout flush] on: Error do: [:error | nil].
            [CError signal: 'C crashed with ' , name , '. Is each declaration right?']
                on: CError do: [:error | Smalltalk report: error].
            Smalltalk primitiveExit: 128 + signal signal: signal
        ]
        take [ <primitive: 'cTakeMishap'> ]
    ]
]
