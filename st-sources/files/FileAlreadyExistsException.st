FileException subclass: FileAlreadyExistsException [
    <comment: 'Something is already where a new file or folder was to go.'>
]
