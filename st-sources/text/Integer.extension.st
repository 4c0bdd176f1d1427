Integer extend [
    asCharacter [ <primitive: 'asCharacter'> ^Character value: self ]
    asCharacterDigit [ ^Character digitValue: self ]
]
