Object subclass: AssociationSlots [
    <shape: #pointer>
    <comment: 'I take the place of a Dictionary''s Array of values once it is asked for an Association. I hold one for
each entry, and at: and at:put: go through it. It is given its key when it is first handed out.'>

    AssociationSlots class >> new: capacity [ ^self basicNew: capacity ]

    at: entry [ ^(self basicAt: entry) ifNotNil: [:association | association value] ]
    at: entry put: value [
        (self basicAt: entry)
            ifNil: [self basicAt: entry put: nil -> value]
            ifNotNil: [:association | association value: value].
        ^value
    ]
    copy [
        "Just the values, for a copy of the Dictionary."
        ^(1 to: self size) collect: [:entry | self at: entry]
    ]
]
