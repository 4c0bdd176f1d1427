Error subclass: SubscriptOutOfBounds [
    | subscript lowerBound upperBound |
    <comment: 'An index lay outside a collection.'>

    SubscriptOutOfBounds class >> signalFor: index [ ^self signalFor: index lowerBound: nil upperBound: nil in: nil ]
    SubscriptOutOfBounds class >> signalFor: index lowerBound: lower upperBound: upper [
        ^self signalFor: index lowerBound: lower upperBound: upper in: nil
    ]
    SubscriptOutOfBounds class >> signalFor: index lowerBound: lower upperBound: upper in: collection [
        ^(self new setSubscript: index lowerBound: lower upperBound: upper) signal
    ]

    setSubscript: index lowerBound: lower upperBound: upper [
        subscript := index.
        lowerBound := lower.
        upperBound := upper
    ]
    subscript [ ^subscript ]
    lowerBound [ ^lowerBound ]
    upperBound [ ^upperBound ]

    description [
        (messageText notNil or: [subscript isNil]) ifTrue: [^super description].
        ^'Index ' , subscript printString , (upperBound isNil
            ifTrue: [' is out of bounds']
            ifFalse: [upperBound < lowerBound
                ifTrue: [' is out of bounds: the collection is empty']
                ifFalse: [' is not between ' , lowerBound printString , ' and ' , upperBound printString]])
    ]
]
