Error subclass: ArithmeticError [
    <comment: 'A calculation has no result. A handler may resume me with one.'>

    isResumable [ ^true ]
]
