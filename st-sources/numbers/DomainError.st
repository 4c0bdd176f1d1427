ArithmeticError subclass: DomainError [
    <comment: 'A function was applied to a number that it is not defined for.'>
]
