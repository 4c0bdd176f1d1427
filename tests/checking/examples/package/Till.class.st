Class { #name : #Till, #superclass : #Purse, #instVars : [ 'drawer' ], #category : #Shop }

Till >> total [
    ^drawer + coins + self cuont "!28 Till does not understand #cuont; did you mean #count?"
]
