Class extend [
    fileOut [
        "Writes my source to a new file in the current folder, and answers that."
        ^self fileOut: (FileOut freeFileNamed: name)
    ]
    fileOut: file [ ^FileOut write: self to: file ]
    fileOutOn: aStream [ (FileOut on: aStream) writeClasses: {self} ]
]
