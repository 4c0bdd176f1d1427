Object subclass: Shape [
    initialize [ super initialise ] "!24 the superclass of Shape does not understand #initialise; did you mean #initialize?"
    describe [ ^self area printString , self sqrt ] "!46 Shape does not understand #sqrt"
    twin [ ^self class unit; nwe ] "!30 Shape class does not understand #nwe; did you mean #new?"
    show [
        self describe size
        self printNl "!9 nothing implements #self; is a period missing before it?"
    ]
    show [ ] "!5 Shape>>show is defined twice; the other is at messages.st:5:5"
]
Shape subclass: Square [
    Square class >> unit [ ^self new ]
    area [ ^1 ]
]
Shape unit. "!7 Shape class does not understand #unit"
Square unit aria. "!13 nothing implements #aria; did you mean #area?"
Square new size; sqrt. "!18 Square does not understand #sqrt"
#(1 2) inject: 0 int: [:a :b | a]. "!8 Array does not understand #inject:int:; did you mean #inject:into:?"
[Square new aera] on: Error do: [:error | error return]. "!13 Square does not understand #aera; did you mean #area?"
