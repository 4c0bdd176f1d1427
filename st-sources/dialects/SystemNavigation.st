Object subclass: SystemNavigation [
    <comment: 'I am where code from Pharo and Squeak asks for classes, senders and implementors. Smalltalk has them.'>

    SystemNavigation class >> default [ ^Smalltalk ]
    SystemNavigation class >> new [ ^Smalltalk ]
]
