Error subclass: NotYetImplemented [
    <comment: 'A method was run whose author has left it for later.'>
]
