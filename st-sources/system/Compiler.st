Object subclass: Compiler [
    <comment: 'I evaluate text for code written for Squeak and Cuis.'>

    Compiler class >> evaluate: source [ ^Smalltalk evaluate: source ]
    evaluate: source [ ^Smalltalk evaluate: source ]
]
