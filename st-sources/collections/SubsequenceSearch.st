Object subclass: SubsequenceSearch [
    | part borders matched |
    <comment: 'I find a sequence among elements that I am given one at a time, in linear time, by the method of Knuth,
Morris and Pratt. borders has, for each prefix of the part, the length of the longest shorter one that it ends with.'>

    SubsequenceSearch class >> for: aSequence [ "It must not be empty." ^self new setPart: aSequence ]

    setPart: aSequence [
        part := aSequence.
        borders := Array new: part size withAll: 0.
        matched := 0.
        2 to: part size do: [:index | borders at: index put: (self advanceBy: (part at: index))].
        matched := 0
    ]

    isCompletedBy: element [
        (self advanceBy: element) < borders size ifTrue: [^false].
        matched := borders last.
        ^true
    ]

    "Private"
    advanceBy: element [
        [element = (part at: matched + 1)] whileFalse: [
            matched = 0 ifTrue: [^0].
            matched := borders at: matched].
        ^matched := matched + 1
    ]
]
