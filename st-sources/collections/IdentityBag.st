Bag subclass: IdentityBag [
    <comment: 'I tell my elements apart by ==.'>

    IdentityBag class >> contentsClass [ ^IdentityDictionary ]
]
