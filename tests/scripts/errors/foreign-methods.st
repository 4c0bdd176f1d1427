"A method whose work would be done elsewhere never just answers self."
Object subclass: Maths [
    numbered [ <primitive: 60> ]
    withFallback [ <primitive: 'f' module: 'M'> ^#fallback ]
]
([Maths new numbered] on: Error do: #messageText) displayNl. "=> There is no primitive number 60"
Maths new withFallback printNl. "=> #fallback"
