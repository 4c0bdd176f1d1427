Interrupt subclass: Timeout [
    <comment: 'When my time is up, I return myself from the on:do: that I was set in. Only the clean-up blocks that have
begun within that hold me up.'>

    setFor: aDuration [
        self postTo: Processor activeProcess at: aDuration asDelay deadline within: (VirtualMachine handlerBelow: nil)
            forced: false
    ]
    land [ VirtualMachine return: self from: scope ]
]
