VmRecord subclass: MethodText [
    | start pattern body |
    <comment: 'I am a method''s text as it stands in its file, and the position where that starts.'>

    "Private"
    start [ ^start ]
    pattern [ ^pattern ]
    body [ ^body ]
]
