BlockClosure extend [
    noteScavenge [ self cull: #scavenge ]
]
