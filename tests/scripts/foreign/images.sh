#!/usr/bin/env bash
# In a resumed image all that has a name is found again, and all that has only an address is an error.
set -e
cat >first.st <<'END'
Libc := CLibrary named: 'libc.so.6'.
Libc declare: 'typedef struct { int quot, rem; } div_t;'.
Divide := Libc function: 'div_t div(int, int)'.
Object subclass: Maths [ cos: x [ <c: 'double cos(double)' in: 'libm.so.6'> ] ].
Maths new cos: 0.
Text := 'old' asCString.
Found := (Libc function: 'int (*dlsym(void *, const char *))(int)') value: nil value: 'abs'.
Sort := Libc function: 'void qsort(void *, size_t, size_t, int (*)(const uint8_t *, const uint8_t *))'.
Order := Libc callback: 'int (const uint8_t *, const uint8_t *)' do: [:a :b | a value - b value].
Heard := Semaphore new.
[[(Libc function: 'int pause(void)') blocking value] on: CError do: [:error | error messageText displayNl. Heard signal]] fork.
Processor yield.
[Sort value: #[2 1] copy value: 2 value: 1 value: [:a :b | Smalltalk snapshot: 'refused.image']]
    on: CError do: [:error | error messageText displayNl].
END
cat >second.st <<'END'
Heard wait.
{(Divide value: 7 value: 2) at: #rem. Maths new cos: 0. ObjectMemory current outsideBytes} printNl.
#[3 1 2] copy in: [:bytes | Sort blocking value: bytes value: 3 value: 1 value: Order. bytes printNl].
{[Text string]. [Text free]. [Found value: 1]} do: [:each | each on: CError do: [:error | error messageText displayNl]].
END
"$1" --save saved.image first.st >output
"$1" -i saved.image second.st >>output
[ ! -e refused.image ]
diff - output <<'END'
An image cannot be saved during a callback from C
pause was running when the image was saved, and has not returned
#(1 1.0 0)
#[1 2 3]
This char * is from before the image was saved
This char * is from before the image was saved
a C function or an argument has been freed, or is from before the image was saved
END
