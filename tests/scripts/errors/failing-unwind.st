"Nothing that an unwind block does calls off the end of a failed program, or the unwind blocks outside it."
Object subclass: Stubborn [ go [ [[1 / 0] ensure: [nil foo]] ensure: ['inner' displayNl. ^self] ] ]
[Stubborn new go. 'not reached' displayNl] ensure: ['outer' displayNl]. "=> inner" "=> outer"
"stderr: ZeroDivide" "stderr: #foo" "exit: 1"
