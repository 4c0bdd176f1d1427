HashedCollection extend [
    countWeakKeys [
        | nilCount |
        nilCount := nilEntry sign.
        ^tally := (keySlots countUnlessStill: tally - nilCount) + nilCount
    ]
]
