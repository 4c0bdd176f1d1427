Error subclass: NotCopiable [
    <comment: 'An object means nothing outside this run, and so can be neither saved in an ObjectFile nor sent to or
from a Worker. So it is with a process, a lock, an open file and a pointer into C memory.'>
]
