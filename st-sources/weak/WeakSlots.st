WeakArray subclass: WeakSlots [
    | clearedAtCount |
    <shape: #weak>
    <comment: 'I hold the keys or values of a weak table. Nothing tells the table when one dies, since that could happen
in the middle of any of its operations. Instead it has me count again when it wants its size.'>

    countUnlessStill: count [
        "count was right before, and has followed the table's own changes."
        | cleared |
        (cleared := self slotsClearedAnywhere) = clearedAtCount ifTrue: [^count].
        clearedAtCount := cleared.
        ^self countNotNil
    ]
    slotsClearedAnywhere [ <primitive: 'weakSlotsCleared'> ]
    countNotNil [ <primitive: 'countElementsNotNil'> ]
]
