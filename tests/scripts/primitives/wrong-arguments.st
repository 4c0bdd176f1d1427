"Any method may name any primitive. Each is sent every kind of receiver, and seeded choices of arguments: those that
get past its checks of type are varied one at a time. The VM has only to survive, with a sound heap."
"flags: --verify-heap --max-heap 256M" "args: 1 300"
"no-stress: it makes tens of thousands of calls"

Object subclass: PrimitiveTrial [
    | method random samples accepted |

    PrimitiveTrial class >> arities [
        | arities |
        arities := Dictionary new.
        Smalltalk allMethods do: [:each |
            (each sourceBody allRegexMatches: '(?<=<primitive: '')\w+') do: [:name |
                (self isLeftOut: name) ifFalse: [arities at: name put: each numArgs]]].
        ^arities
    ]
    PrimitiveTrial class >> isLeftOut: name [
        "These reach outside the VM, or rightly change the rules of this run."
        ^name matchesRegex: '(file|plainFile|path|folder|pipe|command|signal|socket|sqlite|environment|editor|setMarking).*'
            , '|buffer(Read|Write)|exit|save.*|worker.*|becomeMain|setUpperBound|setGrowthLimit|reportScavenges'
    ]

    name: name arity: arity random: aRandom [
        method := SourceLoader compileMethod: (arity = 0 ifTrue: ['try'] ifFalse: [''])
            , ('' join: ((1 to: arity) collect: [:each | ' with: a' , each printString]))
            , ' <primitive: ' , name printString , ' error: why> ^why'.
        random := aRandom.
        samples := self newSamples.
        accepted := OrderedCollection new
    ]
    newSamples [
        | class waiter |
        class := Object newAnonymousSubclass instanceVariableNames: 'a'.
        class compile: 'scratch ^[a]'.
        waiter := [Semaphore new wait] forkAt: Processor activePriority + 1.
        ^{nil. true. -1. 0. 1. 2. 3. 256. 1 << 31. 1 << 40. SmallInteger maxVal. SmallInteger minVal. 1 << 64. -1 << 70.
          0.5. 1.0e300. Float nan. 1 / 3. $a. Character value: 16r10FFFF. '' copy. 'pointer'. 'a(' copy. 'λx' copy.
          (String new: 2) at: 1 put: $λ; yourself. #scratch. #λ. #(). #(1 2). {#scratch. #λ}. {Object new}. {'s' copy}.
          ByteArray new: 3. #[255 254]. WordArray new: 2. Float64Array new: 2. FloatArray new: 1. WeakArray new: 2.
          Ephemeron key: Object new value: 1. OrderedCollection new: 2. Object new. class. class class. class new.
          class >> #scratch. (class >> #scratch) sourceFile. class new scratch. [1]. [:each | each]. waiter.
          [] newProcess. waiter instVarNamed: 'stack'. Semaphore new. InputBuffer new. OutputBuffer new neverBecomeDue}
    ]

    run: count [
        samples do: [:receiver | self try: {receiver} , (self pick: method numArgs)].
        method numArgs = 0 ifTrue: [^self].
        count * method numArgs timesRepeat: [
            self try: ((accepted isEmpty or: [random next < 0.3])
                ifTrue: [self pick: 1 + method numArgs]
                ifFalse: [(accepted atRandom: random) copy
                    at: (random nextInt: 1 + method numArgs) put: (samples atRandom: random); yourself])]
    ]
    pick: count [ ^(1 to: count) collect: [:each | samples atRandom: random] ]
    try: values [
        "In a process of its own, which the primitive may stop or end."
        ([[| answer |
            answer := method valueWithReceiver: values first arguments: values allButFirst.
            (answer == #badReceiver or: [answer == #badArgument]) ifFalse: [accepted add: values]] on: Error do: []]
                forkAt: Processor activePriority + 1) suspend
    ]
]

random := Random seed: Smalltalk arguments first asInteger.
arities := PrimitiveTrial arities.
arities keys asArray sort do: [:name |
    stderr showCr: name.
    (PrimitiveTrial new name: name arity: (arities at: name) random: random) run: Smalltalk arguments last asInteger.
    ObjectMemory scavenge].
Smalltalk garbageCollect.
(arities size > 150) printNl. "=> true"
"A process that was given a block with the wrong arguments may have failed."
Smalltalk exit: 0
