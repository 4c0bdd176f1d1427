Set subclass: WeakSet [
    <comment: 'I do not keep my elements alive. One that dies leaves me.'>

    newKeySlots: capacity [ ^WeakSlots new: capacity ]
    size [ ^self countWeakKeys ]
    asArray [ ^self asOrderedCollection asArray ]
    asOrderedCollection [ ^self inject: OrderedCollection new into: [:all :each | all addLast: each; yourself] ]
]
