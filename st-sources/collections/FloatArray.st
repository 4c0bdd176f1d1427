AbstractFloatArray subclass: FloatArray [
    <shape: #word>
    <comment: 'My elements are Floats, rounded to single precision.'>

    at: index [ <primitive: 'singleFloatAt'> ^self errorSubscriptBounds: index ]
    at: index put: aNumber [ <primitive: 'singleFloatAtPut' error: why> ^self at: index putAsFloat: aNumber after: why ]
]
