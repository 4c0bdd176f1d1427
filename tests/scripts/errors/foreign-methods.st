"A method whose work would be done elsewhere never just answers self."
Object subclass: Maths [
    numbered [ <primitive: 240> ]
    item: index [ <primitive: 60> ]
    withFallback [ <primitive: 'f' module: 'M'> ^#fallback ]
]
([Maths new numbered] on: Error do: #messageText) displayNl. "=> There is no primitive number 240"
([Maths new item: 1] on: Error do: #messageText) displayNl. "=> Primitive number 60 failed"
Maths new withFallback printNl. "=> #fallback"
