Behavior extend [
    handleFailedNew: aSystemError size: size [
        aSystemError handleErrorFor: self.
        ^self newNoRetry: size
    ]
    newNoRetry: size [
        <primitive: 'basicNewSized' error: why>
        ^(SystemError named: why parameter: size) signalFor: self
    ]

    allInstances [ <primitive: 'allInstances' error: why> ^self retry: [self allInstances] after: why ]
    allInstancesDo: aBlock [ self allInstances do: aBlock ]
    allSubInstances [ <primitive: 'allSubInstances' error: why> ^self retry: [self allSubInstances] after: why ]
    instanceCount [ ^self allInstances size ]
    someInstance [ ^self allInstances at: 1 ifAbsent: [] ]
]
