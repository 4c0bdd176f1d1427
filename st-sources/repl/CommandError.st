Error subclass: CommandError [
    <comment: 'A REPL command cannot do what it was asked. My text is all that is shown.'>
]
