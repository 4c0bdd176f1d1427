"Pharo's, Squeak's and Cuis's names in the collections."

Collection extend [
    do: aBlock displayingProgress: label [ self do: aBlock ]
    errorSizeMismatch [ ^SizeMismatch signal: 'The collections differ in size' ]
]

SequenceableCollection extend [
    takeFirst: count [ "Or all, if I have fewer." ^self first: (count min: self size) ]
]
