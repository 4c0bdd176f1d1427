"Compiled code calls C with unboxed numbers. It must still see to all that the primitive does."
libc := CLibrary process.
Object subclass: Loop [
    Loop class >> sum: aBlock [ | sum | sum := 0. 1 to: 30000 do: [:each | sum := sum + (aBlock value: each)]. ^sum ]
    Loop class >> failureOf: aBlock [ ^[self sum: aBlock] on: Error do: [:error | error messageText] ]
    Loop class >> scale: x by: power [ <c: 'double ldexp(double, int)'> ]
]
abs := libc function: 'int abs(int)'.
labs := libc function: 'long labs(long)'.
swap := libc function: 'uint16_t htons(uint16_t)'.
close := libc function: 'int close(int)'.

(Loop sum: [:each | abs value: each negated]) printNl. "=> 450015000"
(Loop sum: [:each | Loop scale: each by: -1]) printNl. "=> 225007500.0"
(Loop sum: [:each | labs value: (each = 30000 ifTrue: [SmallInteger minVal] ifFalse: [0])]) printNl.
"=> 4611686018427387904"
(Loop sum: [:each | abs value: (each = 30000 ifTrue: [$a] ifFalse: [0])]) printNl. "=> 97"
(Loop sum: [:each | (each < 30000 ifTrue: [abs] ifFalse: [swap]) value: 1]) printNl. "=> 30255"

(Loop failureOf: [:each | swap value: each * 3]) displayNl. "=> htons, argument 1: 65538 does not fit unsigned short"
(Loop sum: [:each | close value: -1. CLibrary lastError = #EBADF ifTrue: [abs value: 1] ifFalse: [0]]) printNl. "=> 30000"
CLibrary lastError printNl. "=> nil"

"From here on any function might call back."
(Loop sum: [:each | each = 29000 ifTrue: [kept := libc callback: 'void (*)(void)' do: []]. abs value: -1]) printNl.
"=> 30000"
