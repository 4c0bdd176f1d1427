FileException subclass: FileDoesNotExistException [
    <comment: 'A path names nothing.'>
]
