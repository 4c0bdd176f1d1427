CNumberType subclass: CBooleanType [
    <comment: 'I am bool. My values are true and false.'>

    "Private"
    plain: anObject [
        ^anObject isBoolean ifTrue: [anObject] ifFalse: [self refuse: anObject because: 'is not a Boolean']
    ]
    fromBits: bits width: width [ ^bits ~= 0 ]
    bitsFor: anObject width: width [ ^(self plain: anObject) asBit ]
]
