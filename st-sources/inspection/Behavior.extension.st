Behavior extend [
    instancesByPath [
        "My live instances, grouped by the way that they are held."
        ^Holdings ofInstancesOf: self
    ]
]
