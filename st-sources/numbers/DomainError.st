ArithmeticError subclass: DomainError [
    <comment: 'A function was applied to a number that it is not defined for.'>

    DomainError class >> signal: text from: lowerBound [ ^self signal: text ]
    DomainError class >> signal: text from: lowerBound to: upperBound [ ^self signal: text ]
]
