Symbol extend [
    ascending [ ^[:each | each perform: self] ascending ]
    descending [ ^self ascending reversed ]
    asSortFunction [ ^self ascending ]
]
