Object extend [
    "Private"
    cPointerOrNil [ ^(CPointer isArray: self) ifTrue: [CPointer into: self type: CType void] ]
]
