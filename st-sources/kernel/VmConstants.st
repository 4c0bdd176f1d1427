Object subclass: VmConstants [
    <comment: 'I answer the numbers that the VM and the library must agree on, so that only the VM defines them.'>

    VmConstants class [
        "Private. Tables of variables."
        libraryScope [ <primitive: 'libraryScope'> ]
        programScope [ <primitive: 'programScope'> ]
        scriptScope [ <primitive: 'scriptScope'> ]
        classVariableScope [ <primitive: 'classVariableScope'> ]
        classInstanceVariableScope [ <primitive: 'classInstanceVariableScope'> ]

        "Private. What a text is compiled as."
        fileGrammar [ <primitive: 'fileGrammar'> ]
        methodGrammar [ <primitive: 'methodGrammar'> ]
        expressionGrammar [ <primitive: 'expressionGrammar'> ]
        fileTreeGrammar [ <primitive: 'fileTreeGrammar'> ]

        "Private. Options of a search."
        regexIgnoringCase [ <primitive: 'regexIgnoringCase'> ]
        regexAtStart [ <primitive: 'regexAtStart'> ]
        regexToEnd [ <primitive: 'regexToEnd'> ]
        regexNotEmptyAtStart [ <primitive: 'regexNotEmptyAtStart'> ]
    ]
]
