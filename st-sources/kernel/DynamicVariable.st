ProcessLocalVariable subclass: DynamicVariable [
    <comment: 'Each of my subclasses is a variable that has a value while a block runs, in that process alone.'>

    DynamicVariable class >> value: anObject during: aBlock [
        | outer |
        outer := self value.
        ^[self value: anObject. aBlock value] ensure: [self value: outer]
    ]
]
