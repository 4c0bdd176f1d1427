"Nothing here is a mistake."
| declared |
Trait subclass: Greets [ greet [ ^'Hello, ' , self nickname , title ] ]
Object subclass: Person [
    | title |
    <uses: 'Greets @ {#salute -> #greet}'>
    nickname [ ^self salute; greet ]
    risky [ <unchecked> ^Missing whatever ]
]
Object subclass: #Lamp instanceVariableNames: 'watts' classVariableNames: 'Count' package: 'Demo'.
Lamp class instanceVariableNames: 'made'.
Lamp extend [ watts [ ^watts + Count + hours ] Lamp class >> made [ ^made ] ]
Lamp addInstVarName: #hours.
Lamp compile: 'dimBy: amount to: floor ^watts'.
Lamp new dimBy: 1 to: 2.
Object << #Fluid slots: {#level}; sharedVariables: {#Top}; package: 'Demo'.
Fluid extend [ level [ ^level max: Top ] ]
SharedPool subclass: Colours [ Red := 1 ]
Object subclass: Painter [ <import: Colours> colour [ ^Red ] ]
Namespace current: Shop [ Object subclass: Item [ price [ ^Item new ] ] ]
Shop.Item new price.
Smalltalk at: #Later put: 3.
Later + declared.
Object subclass: Stack [ depth [ ^0 ] ]
Stack new depth.
(Smalltalk includesKey: #Optional) ifTrue: [Optional new].
(3 respondsTo: #frob) ifTrue: [3 frob].
[nil frob] on: Error do: [:error | error return].
[3 ifTrue: [4]] on: Error do: [:error | error return].
[3 frob. 4 frob. 5 frob] on: MessageNotUnderstood do: [:error | error return].
TestCase subclass: PersonTest [ testRefuses [ self should: [Person new frob] raise: MessageNotUnderstood ] ]
Lamp extend [ watts [ ^0 ] ]
