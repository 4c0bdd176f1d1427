Object subclass: ProcessorScheduler [
    <comment: 'My one instance is Processor, the way to the VM''s scheduler.'>

    activeProcess [ <primitive: 'activeProcess'> ]
    mainProcess [ <primitive: 'mainProcess'> ]
    activePriority [ ^self activeProcess priority ]
    yield [ <primitive: 'yield'> ]
    terminateActive [ self activeProcess terminate ]
    shallowCopy [ ]
    printOn: aStream [ aStream nextPutAll: 'Processor' ]

    lowestPriority [ ^10 ]
    systemBackgroundPriority [ ^20 ]
    userBackgroundPriority [ ^30 ]
    userSchedulingPriority [ ^40 ]
    userInterruptPriority [ ^50 ]
    lowIOPriority [ ^60 ]
    highIOPriority [ ^70 ]
    timingPriority [ ^80 ]
    highestPriority [ ^100 ]

    waitToRead: descriptor [ Semaphore new waitFor: descriptor writing: false ]
    waitToWrite: descriptor [ Semaphore new waitFor: descriptor writing: true ]
]

Processor := ProcessorScheduler new.
