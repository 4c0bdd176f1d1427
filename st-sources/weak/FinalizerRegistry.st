IdentityDictionary subclass: FinalizerRegistry [
    <comment: 'I keep Finalizers alive, and find them by their objects without keeping those alive. No key vanishes: its
Finalizer revives it and then removes it.'>

    newKeySlots: capacity [ ^WeakArray new: capacity ]
]
