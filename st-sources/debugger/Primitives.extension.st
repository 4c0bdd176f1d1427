"What the debugger asks of the VM about code and closures. vm/runtime/debugging.h explains breaks, twins and asides."

VirtualMachine class extend [
    "Private"
    isAside [ "Whether the active process is running the debugger, or code that was typed there." ^self binding notNil ]
    bind: aStopOrNil during: aBlock [ <primitive: 'bindingFrame'> ^aBlock value ]
    binding [ <primitive: 'dynamicBinding'> ]
    hideHandlersDuring: aBlock [
        | oldest |
        [(self handlerBelow: oldest) ifNil: [^self beyond: oldest do: aBlock] ifNotNil: [:mark | oldest := mark]] repeat
    ]
    beyond: markOrNil do: aBlock [ <primitive: 'handlingFrame'> ^aBlock value ]
]

VariableBox extend [
    "Private"
    boxedValue [ <primitive: 'boxValue' error: why> ^self primitiveFailed: why ]
    boxedValue: anObject [ <primitive: 'setBoxValue' error: why> ^self primitiveFailed: why ]
]

BlockClosure extend [
    "Private"
    capturedAt: register [ ^self basicAt: register - self numArgs + 1 ]
    capturedAt: register put: anObject [ "Nil if my block relies on what is there." <primitive: 'setCaptured'> ^nil ]
]

CompiledMethod extend [
    "Private"
    outerCode [ ^outerCode ]
    isInstalled [ ^selector notNil and: [methodClass notNil and: [(methodClass methodAt: selector) == self]] ]
    patternRange [ "Of positions in my source file." ^self sourceRanges first to: self sourceRanges second - 1 ]
    bodyRange [ ^self sourceRanges third to: self sourceRanges fourth - 1 ]
    sourceRange [ ^(self patternRange ifEmpty: [self bodyRange]) first to: self bodyRange last ]
    sourceRanges [ <primitive: 'sourceRanges' error: why> ^self primitiveFailed: why ]
    instructionParts [ <primitive: 'instructionsOf' error: why> ^self primitiveFailed: why ]
    localParts [ <primitive: 'localsOf' error: why> ^self primitiveFailed: why ]
    breakAt: indices [ "And nowhere else." <primitive: 'breakAt' error: why> ^self primitiveFailed: why ]
]
