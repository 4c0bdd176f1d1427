"Looking for many elements at once by their hashes, where that gives the answer that = would."
Object extend [
    "Private"
    forManySearches [ "What to send includes: to, again and again." ]
    hasReliableHash [
        "False if my class has its own = but inherits hash."
        ^(self class whichClassIncludesSelector: #hash) includesBehavior: (self class whichClassIncludesSelector: #=)
    ]
]
Association extend [
    hasReliableHash [ ^super hasReliableHash and: [key hasReliableHash and: [self value hasReliableHash]] ]
]
Integer extend [ hasReliableHash [ ^true ] ]
String extend [ hasReliableHash [ ^true ] ]

Collection extend [
    "Private"
    hasReliableHash [
        (self class whichClassIncludesSelector: #=) == Object ifTrue: [^true].
        ^super hasReliableHash and: [self allSatisfy: [:each | each hasReliableHash]]
    ]
    forManySearches [ ^SearchIndex on: self ]
    removesInBulk [
        "Whether removeAllSuchThat: takes one pass, where remove: takes one for each element."
        ^false
    ]
    removeInBulk: aCollection ifAbsent: aBlock [
        | unwanted areHashesReliable |
        unwanted := Bag withAll: aCollection.
        self removeAllSuchThat: [:each | | isUnwanted |
            isUnwanted := true.
            unwanted remove: each ifAbsent: [isUnwanted := false].
            isUnwanted].
        areHashesReliable := unwanted isEmpty or: [self allSatisfy: [:each | each hasReliableHash]].
        unwanted do: [:each |
            (areHashesReliable and: [each hasReliableHash and: [(each isKindOf: Link) not]])
                ifTrue: [aBlock cull: each]
                ifFalse: [self remove: each ifAbsent: [aBlock cull: each]]]
    ]
]
Interval extend [ forManySearches [ ] ]
