Error subclass: NoSourceForm [
    <comment: 'An object cannot be written as source. So it is with a process, an open file, a block that
returns with ^ or shares a changing variable, and a class that has been removed.'>

    NoSourceForm class >> signalFor: what [ ^self signal: what , ' cannot be written as source' ]
]
