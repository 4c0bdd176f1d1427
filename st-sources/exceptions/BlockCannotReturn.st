Error subclass: BlockCannotReturn [
    <comment: 'A block tried to return from a method that has already returned, or that another process runs.'>

    description [ ^messageText ifNil: ['This block cannot return: its method has already returned'] ]
]
