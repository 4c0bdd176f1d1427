RegexError subclass: RegexSyntaxError [
    <comment: 'A String is not a regular expression.'>
]
