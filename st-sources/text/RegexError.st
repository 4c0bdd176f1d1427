Error subclass: RegexError [
    <comment: 'A regular expression could not be used, as when a search needs too much backtracking.'>
]
