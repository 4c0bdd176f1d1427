Class { #name : #BaselineOfShop, #superclass : #BaselineOf, #category : #BaselineOfShop }

BaselineOfShop >> baseline: spec [
    <baseline>
    spec for: #common do: [spec baseline: 'Money' with: [spec repository: 'github://someone/Money']]
]
