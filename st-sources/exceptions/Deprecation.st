Warning subclass: Deprecation [
    <comment: 'A program may signal me when a method that is due to go is used. deprecated: does not.'>
]
