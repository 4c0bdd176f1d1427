Object subclass: RepositoryAddress [
    | text name url version subfolder localFolder |
    <comment: 'I am where a baseline says that a dependency is: in git, as in github://OWNER/NAME:VERSION/SUBFOLDER or
URL.git:VERSION/SUBFOLDER; in a folder, as in tonel://PATH; or somewhere that only Monticello reads.'>

    RepositoryAddress class >> from: text of: projectName in: root [
        ^self new read: text of: projectName in: root; yourself
    ]

    name [ "Of its folder among the dependencies." ^name ]
    url [ "For git, or nil." ^url ]
    version [ "A branch, a tag, a commit or a pattern for tags. Empty for the default branch." ^version ]
    subfolder [ ^subfolder ]
    localFolder [ "Nil unless it is used where it is." ^localFolder ]
    printOn: aStream [ aStream nextPutAll: (text ifEmpty: ['nowhere']) ]

    "Private"
    read: aString of: projectName in: root [
        | rest |
        text := aString.
        name := projectName.
        version := subfolder := ''.
        rest := '(?::((?:\\/|[^/])*))?(?:/(.*))?'.
        self match: '(?:gitlocal|tonel|filetree)://(.+)' do: [:parts | ^localFolder := root resolve: parts first].
        self match: '(github|gitlab|bitbucket)://(?:([^/:]+):)?([^/:]+/[^/:]+)' , rest do: [:parts | | host |
            host := parts second
                ifEmpty: [parts first , (parts first = 'bitbucket' ifTrue: ['.org'] ifFalse: ['.com'])].
            ^self url: 'https://' , host , '/' , parts third version: parts fourth subfolder: parts fifth].
        self match: '((?:(?:git|ssh|https?|file)://|\w+@[\w.-]+:).+?\.git)' , rest
            do: [:parts | ^self url: parts first version: parts second subfolder: parts third].
        self match: '(file://[^:]+)' , rest
            do: [:parts | ^self url: parts first version: parts second subfolder: parts third]
    ]
    match: pattern do: aBlock [
        | regex |
        regex := pattern asRegex.
        (regex matches: text) ifTrue: [
            aBlock value: ((2 to: regex subexpressionCount) collect: [:each | (regex subexpression: each) ifNil: ['']])]
    ]
    url: aString version: escaped subfolder: path [
        url := aString.
        name := (url substrings: '/:') last withoutSuffix: '.git'.
        version := escaped copyWithout: $\.
        subfolder := path.
        ((name matchesRegex: '\w[\w.+-]*') and: [version matchesRegex: '([^\s-]\S*)?'])
            ifFalse: [ProjectError signal: text , ' has a name or a version that cannot be one']
    ]
]
