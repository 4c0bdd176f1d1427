Error subclass: CommandFailed [
    | command |
    <comment: 'A command has ended with a status other than 0.'>

    CommandFailed class >> signalFor: aCommand [ ^(self new setCommand: aCommand) signal ]

    setCommand: aCommand [ command := aCommand ]
    command [ ^command ]
    description [
        | complaint |
        complaint := [command errorOutput trimBoth contractTo: 2000] on: EncodingError do: [''].
        ^command name , ' ended with status ' , command status printString
            , (complaint ifNotEmpty: [': ' , complaint])
    ]
]
