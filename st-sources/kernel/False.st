Boolean subclass: False [
    <comment: 'My one instance is false.'>
]
