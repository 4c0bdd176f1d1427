Error subclass: ShouldNotImplement [
    <comment: 'An inherited message makes no sense for this receiver.'>
]
