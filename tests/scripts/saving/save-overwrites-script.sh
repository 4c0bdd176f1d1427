#!/usr/bin/env bash
# --save does not replace an existing file that is not an image (as when its argument was forgotten).
T=$1
echo "'precious' displayNl" > my.st
timeout 20 "$T" --save my.st </dev/null
grep -q "^'precious' displayNl" my.st
