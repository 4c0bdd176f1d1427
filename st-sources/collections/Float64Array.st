AbstractFloatArray subclass: Float64Array [
    <shape: #long>
    <comment: 'My elements are Floats, at their full precision.'>

    at: index [ <primitive: 'floatAt'> ^self errorSubscriptBounds: index ]
    at: index put: aNumber [ <primitive: 'floatAtPut' error: why> ^self at: index putAsFloat: aNumber after: why ]
]
