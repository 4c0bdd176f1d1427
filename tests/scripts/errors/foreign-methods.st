"A method whose work would be done elsewhere never just answers self."
Object subclass: Maths [
    abs: x [ <cCall: 'abs' returning: #int args: #(#int)> ]
    numbered [ <primitive: 60> ]
    withFallback [ <primitive: 'f' module: 'M'> ^#fallback ]
]
([Maths new abs: -3] on: Error do: #messageText) displayNl. "=> Calls to C are not supported: abs"
([Maths new numbered] on: Error do: #messageText) displayNl. "=> There is no primitive number 60"
Maths new withFallback printNl. "=> #fallback"
