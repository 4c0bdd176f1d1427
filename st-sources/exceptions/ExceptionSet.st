Object subclass: ExceptionSet [
    | selectors exclusions |
    <comment: 'I select any of several kinds of exception, less some exclusions.'>

    initialize [ selectors := exclusions := #() ]
    , selector [ ^self copy add: selector ]
    - selector [ ^self copy exclude: selector ]
    add: selector [ selectors := selectors copyWith: selector ]
    exclude: selector [ exclusions := exclusions copyWith: selector ]

    handles: anException [
        ^(selectors anySatisfy: [:each | each handles: anException])
            and: [exclusions noneSatisfy: [:each | each handles: anException]]
    ]
]
