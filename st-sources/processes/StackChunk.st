Object subclass: StackChunk [
    <comment: 'I hold a run of the frames of one process. Only the VM looks inside me; a Context is a view of a frame.'>
]
