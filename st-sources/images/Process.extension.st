Process extend [
    isTerminating [ ^terminating == true ]
    becomeMain [ <primitive: 'becomeMain' error: why> ^self primitiveFailed: why ]
]
