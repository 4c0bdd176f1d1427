#!/usr/bin/env bash
# Ctrl-C unwinds a program that is in a callback, or in a blocking call that never returns.
tenure=$1
interrupted() {
    env --default-signal=INT "$tenure" -e "libc := CLibrary process.
        interrupt := [(libc function: 'int kill(pid_t, int)') value: (libc function: 'pid_t getpid()') value value: 2].
        [$1] ensure: ['unwound' displayNl]" >output
    [ $? -eq 130 ] && [ "$(cat output)" = unwound ]
}
interrupted "interrupt fork. (libc function: 'int sem_wait(void *)') blocking value: (libc new: 'long[8]')" &&
    interrupted "(libc function: 'void qsort(void *, size_t, size_t, int (*)(void *, void *))')
        value: #[1 2 3] copy value: 3 value: 1 value: [:a :b | interrupt value. [] repeat]"
