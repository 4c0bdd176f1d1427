Object subclass: Compiler [
    <comment: 'I evaluate text for code written for Squeak and Cuis.'>

    Compiler class >> evaluate: source [ ^Namespace current evaluate: source ]
    evaluate: source [ ^Namespace current evaluate: source ]
]
