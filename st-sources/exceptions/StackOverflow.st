Error subclass: StackOverflow [
    <comment: 'A process has nested its calls more deeply than --max-stack allows.'>

    description [ ^messageText ifNil: ['The stack is too deep'] ]
]
