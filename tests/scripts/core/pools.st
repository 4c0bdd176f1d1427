"The variables of a pool that is a Dictionary are its entries."
Smalltalk at: #Limits put: (Dictionary new at: #Most put: 1; yourself).
Object subclass: #Gauge instanceVariableNames: '' classVariableNames: '' poolDictionaries: 'Limits' category: 'Test'.
Gauge compile: 'raise ^Most := Most + 1'.
Gauge new raise printNl. "=> 2"
(Limits at: #Most) printNl. "=> 2"
