Error subclass: Deadlock [
    <comment: 'The main process waits for something that no process, timer or input can bring about.'>

    description [ ^messageText ifNil: ['The main process waits here, and nothing is left that could wake it'] ]
]
