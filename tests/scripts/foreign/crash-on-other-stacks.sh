#!/usr/bin/env bash
# A crash is reported from a call that may call back, and from one on another thread.
tenure=$1
crashes() {
    "$tenure" -e "libc := CLibrary process. $2" 2>errors
    [ $? -eq "$1" ] && grep -q "C crashed with" errors && grep -q "command line:1" errors
}
ulimit -c 0
crashes 134 "libc callback: 'void (void)' do: []. (libc function: 'void abort(void)') value" &&
    crashes 139 "(libc function: 'size_t strlen(long)') blocking value: 8" &&
    crashes 139 "(libc function: 'void qsort(long, size_t, size_t, int (*)(void *, void *))') value: 8 value: 9 value: 4 value: [:a :b | 1]"
