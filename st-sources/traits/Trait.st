ProtoObject subclass: Trait [
    <comment: 'Each of my subclasses is a trait: methods and variables that classes and other traits use as if they were
their own. A change to a trait reaches its users at once.'>

    Trait class [
        named: aSymbol [ ^self named: aSymbol uses: #() ]
        named: aSymbol uses: composition [ ^self named: aSymbol uses: composition package: nil ]
        named: aSymbol package: topic [ ^self named: aSymbol uses: #() package: topic ]
        named: aSymbol uses: composition package: topic [
            ^self named: aSymbol uses: composition slots: #() package: topic
        ]
        named: aSymbol uses: composition category: topic [ ^self named: aSymbol uses: composition package: topic ]
        named: aSymbol instanceVariableNames: names package: topic [
            ^self named: aSymbol uses: #() slots: names package: topic
        ]
        named: aSymbol uses: composition instanceVariableNames: names package: topic [
            ^self named: aSymbol uses: composition slots: names package: topic
        ]
        named: aSymbol uses: composition slots: names category: topic [
            ^self named: aSymbol uses: composition slots: names package: topic
        ]
        named: aSymbol uses: composition slots: names package: topic [
            ^Trait subclass: aSymbol uses: composition instanceVariableNames: names classVariableNames: ''
                package: topic
        ]

        users [ ^self traitUsers ]
        classTrait [ ^self class ]
        + other [ ^self asTraitComposition + other ]
        - selectors [ ^self asTraitComposition - selectors ]
        -- variableNames [ ^self asTraitComposition -- variableNames ]
        @ aliases [ ^self asTraitComposition @ aliases ]
    ]
]
