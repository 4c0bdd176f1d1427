Error subclass: WorkerError [
    <comment: 'A Worker cannot start, has no result, or has no more messages.'>
]
