Semaphore subclass: DescriptorQueue [
    <comment: 'I am the processes that wait to read one descriptor, or to write it. The VM makes me, and wakes them all
when it is ready.'>
]
