"Usage: tenure declarations.st SEED COUNT

Mutates C declarations. Each text must be refused with a CDeclarationError, or else declare only types that print as
text with the same meaning, that have sound layouts, and that can be described to the VM or are refused as clearly."

Object subclass: DeclarationFuzzer [
    | random corpus lexemes accepted |

    seed: anInteger [
        random := Random seed: anInteger.
        corpus := (self examples collect: [:each | each substrings asArray]) asOrderedCollection.
        lexemes := (corpus flatCollect: #yourself) , self oddities.
        accepted := 0
    ]
    examples [
        ^#('void ( * signal ( int sig , void ( * handler ) ( int ) ) ) ( int ) ;'
           'typedef struct node { struct node * next ; const char * const n [ 2 ] [ 3 ] ; double rest [ ] ; } Node ;'
           'union u { unsigned a : 3 , : 0 ; bool b : 1 ; struct { long double c ; } ; } f ( union u , ... ) ;'
           'struct __attribute__ ( ( packed ) ) p { char a ; float b __attribute__ ( ( aligned ( 4 ) ) ) ; } g ( ) ;'
           'enum e { A = 1 << 3 | 0x7u , B = sizeof ( int * ) ? - A % 2 : ( short ) ''x'' , C } v [ C + 1 ] ;'
           '#define N ( 2 * 010 ) EOL #define M N + N EOL extern size_t table [ M ] __asm__ ( "a" "b" ) ;'
           '[ [ noreturn ] ] double complex h ( size_t n ; void d [ restrict . n ] , typeof ( int ( va_list ) ) * ) ;'
           'static const float k = 1.5e3f ; /* a */ static inline int i ( void ) { return 0 ; } // b')
    ]
    oddities [
        ^#('"' '''' '\' '#' '/*' '''\x''' '"\777"' '0x' '1e' '1e9999' '.' '09' '18446744073709551616' '-1' '63' '64' '/'
           '1L << 47' 'λ' '٣' '$' 'FILE' '__int128' 'signed' '#undef' '#if' '~' '!' '&&' '==' '_Alignof' 'mode' 'void')
    ]

    run: count [
        count timesRepeat: [| words |
            words := corpus atRandom: random.
            (random nextInt: 3) timesRepeat: [words := self mutate: words].
            (self try: (self textOf: words)) ifTrue: [
                accepted := accepted + 1.
                (self isWorthKeeping: words) ifTrue: [corpus add: words]]].
        ^accepted
    ]
    isWorthKeeping: words [
        "Those that hide their mutations in comments or macros would soon crowd out the rest."
        ^(words size between: 8 and: 80)
            and: [(words includesAny: #('//' '/*' '#define' '#undef' 'inline' '__attribute__')) not]
    ]
    mutate: words [
        | from to insert |
        from := random nextInt: words size + 1.
        to := from - 2 + (random nextInt: 3) min: words size.
        insert := {[#()]. [{lexemes atRandom: random}]. [{lexemes atRandom: random}].
            [self sliceOf: (corpus atRandom: random)]}.
        ^words copyReplaceFrom: from to: to with: (insert atRandom: random) value
    ]
    sliceOf: words [
        | rest |
        rest := words last: (random nextInt: words size).
        ^rest first: (random nextInt: rest size)
    ]
    textOf: words [
        ^((random next < 0.05 ifTrue: [''] ifFalse: [' ']) join: words) copyReplaceAll: 'EOL' with: String lf
    ]

    try: text [
        | scope |
        scope := CScope standard copy.
        ^[[CParser parse: text in: scope with: [:parser | parser declarationsDo: [:each | self check: each type]].
           #(node u p) do: [:tag | (scope tagNamed: tag) ifNotNil: [:type | self check: type]].
           true] on: CDeclarationError do: [:error | error return: false]]
            on: Error do: [:error | stderr << 'The text was ' << text printString; nl. error pass]
    ]
    check: type [
        | text |
        text := type printString.
        (text matchesRegex: '(\W|\d|const|void|char|int|long|double)*') ifTrue: [| again |
            again := [(CType named: text) printString] on: CDeclarationError do: [:error | error messageText].
            again = text ifFalse: [self error: text , ' is read back as ' , again]].
        type isFunctionType ifTrue: [type signature].
        type isComplete ifFalse: [^self].
        self assert: type size \\ type alignment = 0.
        (type isStructType and: [type size < 1000]) ifTrue: [type fields do: [:field | type new at: field name]]
    ]
]

count := Smalltalk arguments last asInteger.
accepted := DeclarationFuzzer new seed: Smalltalk arguments first asInteger; run: count.
stdout print: accepted; << ' of '; print: count; << ' texts were accepted'; nl.
Smalltalk exit: (accepted > (count // 50) ifTrue: [0] ifFalse: [1])
