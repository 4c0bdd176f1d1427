Boolean subclass: True [
    <comment: 'My one instance is true.'>
]
