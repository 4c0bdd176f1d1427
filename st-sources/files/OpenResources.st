Object subclass: OpenResources [
    <comment: 'I know the objects that hold something of the system''s, such as a descriptor. Each is sent finalize if
it is dropped, shutDown before the run ends or is saved, and forgetResource when a saved image resumes.'>

    All := nil.

    OpenResources class [
        add: anObject [
            <atomic>
            All ifNil: [
                Smalltalk addToShutDownList: OpenResources; addToStartUpList: OpenResources.
                All := WeakSet new].
            All add: anObject.
            anObject addToBeFinalized
        ]
        remove: anObject [
            <atomic>
            All ifNotNil: [All remove: anObject ifAbsent: []].
            anObject removeToBeFinalized
        ]
        all [ ^All ifNil: [#()] ifNotNil: [All asArray] ]
        count [ ^All ifNil: [0] ifNotNil: [All size] ]
        closeDropped [
            "Answers whether any were."
            | before |
            before := self count.
            ObjectMemory globalGarbageCollect.
            Processor finalizeCycle.
            ^self count < before
        ]
        refuseClosed: name wasSaved: wasSaved [
            ^(FileException causedBy: #EBADF on: name) signal: name , (wasSaved
                ifTrue: [WorkerInbox isInWorker
                    ifTrue: [' was opened outside this Worker, and is closed here']
                    ifFalse: [' was open when this image was saved, and is closed now']]
                ifFalse: [' is closed'])
        ]

        shutDown [ self shutDownAll: All asArray readStream ]
        startUp [ All asArray do: [:each | each forgetResource] ]

        "Private"
        shutDownAll: resources [
            "One that fails does not keep the rest from their turn."
            [resources do: [:each | each shutDown]] ifCurtailed: [self shutDownAll: resources]
        ]
    ]
]
