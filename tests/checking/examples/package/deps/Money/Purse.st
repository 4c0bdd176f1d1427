Object subclass: #Purse instanceVariableNames: 'coins' classVariableNames: '' package: 'Money'!

!Purse methodsFor: 'counting'!
count
    ^coins notOurs! !
