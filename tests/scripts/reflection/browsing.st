"Classes are defined and browsed in Pharo's words."
Object << #Account slots: {#balance}; sharedVariables: {#Rate}; tag: 'Model'; package: 'Bank'.
(Account << #Savings slots: {#interest}) install.
Account compile: 'audit ^self tallyUp' classified: 'checking'; compile: 'tallyUp ^#sound'.
{Savings allInstVarNames. Account slotNames. Account classVariableNames} printNl.
"=> #(#(#balance #interest) #(#balance) #(#Rate))"
Account printHierarchy display.
"=> Account"
"=>   Savings"
#tallyUp senders printNl. "=> #(Account>>audit)"
#tallyUp implementors asArray printNl. "=> #(Account>>tallyUp)"
(SystemNavigation default allCallsOn: #tallyUp) printNl. "=> #(Account>>audit)"
(Account whichSelectorsReferTo: #sound) printNl. "=> #(#tallyUp)"
Account protocols printNl. "=> #(#checking #'as yet unclassified')"
(Account sourceCodeAt: #close ifAbsent: ['none']) displayNl. "=> none"
([Account new audit foo] on: Error do: [:error | error stack first = error context]) printNl. "=> true"
(([] benchFor: 1 milliSecond) matchesRegex: '\d+\.\d{3} per second') printNl. "=> true"
