SystemError subclass: NotIndexable [
    <comment: 'new: was sent to a class whose instances have no elements.'>

    explanation [ ^'the class is not indexable, so send new instead of new:' ]
]
