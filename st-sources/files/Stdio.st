Object subclass: Stdio [
    <comment: 'I am where code from Pharo looks for the standard streams.'>

    Stdio class >> stdin [ ^stdin ]
    Stdio class >> stdout [ ^stdout ]
    Stdio class >> stderr [ ^stderr ]
]
