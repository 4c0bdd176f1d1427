Semaphore extend [
    noteScavenge [ self signal ]
]
