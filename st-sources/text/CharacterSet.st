Set subclass: CharacterSet [
    <comment: 'I am a Set of Characters, such as the delimiters to search a String for.'>

    CharacterSet class >> separators [ ^self withAll: String separators ]
    CharacterSet class >> crlf [ ^self withAll: String crlf ]

    collect: aBlock [ ^self collect: aBlock into: Set new ]
    asString [ ^String withAll: self ]
]
