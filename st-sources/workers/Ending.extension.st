"The system closes what a program leaves open, but not what one of its threads does. So a Worker that ends lets go of
each of its OpenResources, with no more writing or waiting."

BufferedStream extend [
    "Private"
    endWithWorker [ self release ]
]

SocketEndpoint extend [
    "Private"
    endWithWorker [ self close ]
]

Sqlite extend [
    "Private"
    endWithWorker [ lock isOwned ifFalse: [self finalize] ]
]

CurlDriver extend [
    "Private"
    endWithWorker [ self finalize ]
]

WorkerPort extend [
    "Private"
    endWithWorker [ ]
]
