"GNU Smalltalk's names."

PackageLoader class extend [
    fileInPackages: names [ names do: [:each | self fileInPackage: each] ]
    fileInPackage: name [
        (GnuPackage named: name near: #()) ifNotNil: [:package | ProjectLoader new load: package parts: #('')]
    ]
]
