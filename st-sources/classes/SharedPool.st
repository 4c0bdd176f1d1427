Object subclass: SharedPool [
    <comment: 'The class variables of my subclasses are pools: variables that the classes which import them share.'>
]
