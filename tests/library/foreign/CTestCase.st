TestCase subclass: CTestCase [
    | libc |

    CTestCase class >> isAbstract [ ^self == CTestCase ]

    setUp [ libc := CLibrary named: 'libc.so.6' ]
    call: prototype with: arguments [ ^(libc function: prototype) valueWithArguments: arguments ]
    sort [ ^libc function: 'void qsort(void *, size_t, size_t, int (*)(const int32_t *, const int32_t *))' ]
    should: aBlock raise: aClass saying: text [
        self should: aBlock raise: aClass withExceptionDo: [:error |
            self assert: (error messageText includesSubstring: text) description: error messageText]
    ]
    collect [
        ObjectMemory globalGarbageCollect.
        Processor finalizeCycle
    ]
]
