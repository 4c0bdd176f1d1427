CTestCase subclass: CFunctionTest [
    cos: x [ <c: 'double cos(double)' in: 'libm.so.6'> ]
    pid [ <c: 'pid_t getpid(void)'> ]
    nap: microseconds [ <c: 'int usleep(useconds_t)'> <blocking> ]
    print: buffer size: size format: format a: a b: b c: c d: d [
        <c: 'int snprintf(char *, size_t, const char *, ...)'>
    ]
    gnuAbs: x [ <cCall: 'abs' returning: #int args: #(#int)> ]
    gnuIsDigit: x [ <cCall: 'isdigit' returning: #boolean args: #(#char)> ]
    gnuUpper: x [ <cCall: 'toupper' returning: #char args: #(#int)> ]
    gnuCopy: x [ <cCall: 'strdup' returning: #stringOut args: #(#string)> ]
    gnuPrint: into format: format with: rest [
        <cCall: 'sprintf' returning: #void args: #(#stringOut #string #variadic)>
    ]
    gnuPower: x to: y [ <cCall: 'pow' returning: #double args: #(#double #double)> ]
    gnuObject: x [ <cCall: 'abs' returning: #smalltalk args: #(#int)> ]

    testIntegersAtTheirEdges [
        #(('signed char' -128 127) ('unsigned char' 0 255) (short -32768 32767) ('unsigned short' 0 65535)
          (int -2147483648 2147483647) (unsigned 0 4294967295) (long -9223372036854775808 9223372036854775807)
          ('unsigned long' 0 18446744073709551615)) do: [:row | | same |
            "With no bytes to set, memset answers its first argument."
            same := libc function: ('{1} memset({1}, int, size_t)' format: row).
            row allButFirst do: [:each | self assert: (same value: each value: 0 value: 0) equals: each].
            {row second - 1. row third + 1. 1 << 100} do: [:each |
                self should: [same value: each value: 0 value: 0] raise: InvalidArgument saying: 'memset, argument 1: '
                    , each printString , ' does not fit']]
    ]
    testFloats [
        | maths |
        maths := CLibrary named: 'libm.so.6'.
        self assert: ((maths function: 'float fmaf(float, float, float)') value: 2 value: 1 / 4 value: 0.25)
            equals: 0.75.
        self assert: ((maths function: 'long double sqrtl(long double)') value: 1 << 100) equals: (1 << 50) asFloat.
        self assert: ((maths function: 'double ldexp(double, int)') value: 1.0e300 value: -1) equals: 5.0e299.
        self assert: ((maths function: 'double cabs(double complex z)') value: #(3 4)) equals: 5.0.
        self should: [(maths function: 'float fabsf(float)') value: 1.0e300]
            raise: InvalidArgument saying: 'does not fit float'
    ]
    testWrongArgumentsStopTheCall [
        | set |
        set := libc function: 'int setenv(const char *, const char *, int)'.
        {{'UNSET'. 'x'. 1.5} -> 'argument 3: 1.5 is not an Integer'.
         {'UNSET'. 7. 1} -> 'argument 2: 7 is not a pointer'.
         {'UNSET'. String with: (Character value: 0). 1} -> 'holds a NUL'.
         {'UNSET'. (libc new: 'double'). 1} -> 'is not a const char *'.
         {'UNSET'. Object new. 1} -> 'an Object is not a const char *'}
            do: [:each | self should: [set valueWithArguments: each key] raise: InvalidArgument saying: each value].
        self should: [set value: 'UNSET'] raise: WrongArgumentCount saying: 'setenv takes 3 arguments, not 1'.
        self assert: (self call: 'char *getenv(const char *)' with: #('UNSET')) isNil
    ]
    testWhatCWouldWriteToIsNeverACopy [
        | copy |
        copy := libc function: 'char *strcpy(char *, const char *)'.
        self should: [copy value: (String new: 9) value: 'a'] raise: InvalidArgument saying: 'C may write to it'.
        self should: [copy value: #[0 0] value: 'a'] raise: InvalidArgument saying: 'read-only'.
        self assert: (copy value: (ByteArray new: 9) value: 'λ€') equals: 'λ€'
    ]
    testBytesThatAreNotUtf8GoRound [
        | find text |
        find := libc function: 'char *strchr(const char *, int)'.
        text := find value: #[97 255 98 0] value: $a.
        self assert: (text asCString bytes: 4) equals: #[97 255 98 0]
    ]
    testArraysMustHaveTheRightElements [
        | split whole |
        split := (CLibrary named: 'libm.so.6') function: 'double modf(double, double *)'.
        whole := Float64Array new: 1.
        self assert: {split value: 2.5 value: whole. whole first} equals: #(0.5 2.0).
        {FloatArray new: 2. DoubleWordArray new: 1} do: [:each |
            self should: [split value: 2.5 value: each] raise: InvalidArgument saying: 'is not a double *'].
        self should: [split value: 2.5 value: (ByteArray new: 4)]
            raise: InvalidArgument saying: 'is smaller than a double'
    ]
    testAPointerIntoAnArgumentFollowsIt [
        | bytes search found |
        bytes := #[1 2 3 4] copy.
        search := libc function: 'uint8_t *memchr(void *, int, size_t)'.
        {search. search blocking}
            do: [:find |
                found := find value: bytes value: 3 value: 4.
                ObjectMemory scavenge; compactMemory.
                found at: 2 put: (found at: 2) + 1.
                self assert: found size equals: 2].
        self assert: bytes equals: #[1 2 3 6]
    ]
    testACursorIntoText [
        | end |
        end := libc new: 'char *'.
        self assert: (self call: 'long strtol(const char *, char **, int)' with: {'42 and more'. end. 10}) equals: 42.
        self collect.
        self assert: end value string equals: ' and more'
    ]
    testStructsByPointer [
        | time |
        libc declare: 'struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
            long tm_gmtoff; const char *tm_zone; }; struct tm *gmtime_r(const time_t *, struct tm *);'.
        time := self call: 'gmtime_r' with: {#(86400). libc new: 'struct tm'}.
        self assert: {time at: #tm_mday. (time at: #tm_zone) string. time size} equals: #(2 'GMT' 1).
        self assert: (self call: 'time_t timegm(const struct tm *)'
            with: {{#tm_year -> 70. #tm_mday -> 3} asDictionary})
            equals: 172800
    ]
    testVariadics [
        | buffer size |
        buffer := ByteArray new: 200.
        size := self call: 'int snprintf(char *, size_t, const char *, ...)'
            with: {buffer. 200. '%d %lu %c %s %p %g %g %g %g %g %g %g %g %g %d'. -1. (1 << 64) - 1. $x. #y. nil}
                , ((1 to: 9) collect: [:each | each / 2.0]) , {true}.
        self assert: (buffer first: size) asString
            equals: '-1 18446744073709551615 x y (nil) 0.5 1 1.5 2 2.5 3 3.5 4 4.5 1'
    ]
    testFunctionPointers [
        | abs |
        abs := self call: 'int (*dlsym(void *, const char *))(int)' with: {nil. 'abs'}.
        self assert: (abs value: -5) equals: 5.
        self assert: ((abs pointer castTo: 'long (*)(int)') value: -6) equals: 6.
        self assert: (self call: 'char *bsearch(const char *, const void *, size_t, size_t, int (*)(char *, char *))'
            with: {'b'. #[97 0 98 0 99 0]. 3. 2. libc function: 'int strcmp(const char *, const char *)'}) equals: 'b'
    ]
    testGlobalVariables [
        | index |
        index := libc variable: 'extern int optind;'.
        [index value: 7. self assert: (libc variable: 'int optind') value equals: 7] ensure: [index value: 1].
        self assert: ((libc variable: 'char **environ') value value string includes: $=).
        self assert: (libc variable: 'char *tzname[2]') size equals: 2
    ]
    testErrnoBelongsToTheProcess [
        self call: 'int close(int)' with: #(-1).
        [self call: 'int chdir(const char *)' with: #('/no/such/place').
            self assert: CLibrary lastError equals: #ENOENT] forkAndWait.
        self collect.
        self assert: CLibrary lastError equals: #EBADF.
        self call: 'int abs(int)' with: #(1).
        self assert: CLibrary lastError isNil.
        (libc function: 'int close(int)') blocking value: -1.
        self assert: CLibrary lastError equals: #EBADF
    ]
    testPragmas [
        | buffer |
        buffer := ByteArray new: 8.
        self assert: {self cos: 0. self nap: 1. self print: buffer size: 8 format: '%d%d%d%d' a: 1 b: 2 c: 3 d: 4}
            equals: #(1.0 0 4).
        self assert: self pid equals: (self call: 'int getpid()' with: #()).
        self should: [Object newAnonymousSubclass compile: 'x <c: ''int rand(void)''> ^1']
            raise: SyntaxError saying: 'no statements'
    ]
    testGnuSmalltalksPragma [
        | text |
        text := String new: 20.
        self assert: (DLD addLibrary: 'libm'); deny: (DLD addLibrary: 'libabsent').
        self assert: {self gnuAbs: -3. self gnuIsDigit: $7. self gnuUpper: 97. self gnuCopy: 'é'.
            self gnuPower: 2 to: 3}
            equals: #(3 true $A 'é' 8.0).
        self assert: (self gnuPrint: text format: '%d %s' with: #(1 'a')) == self; assert: text equals: '1 a'.
        self should: [self gnuObject: 1] raise: CDeclarationError saying: 'does not support the type #smalltalk'
    ]
]
