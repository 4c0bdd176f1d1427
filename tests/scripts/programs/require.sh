#!/usr/bin/env bash
# require: starts from the file that says it, and loads each file once, by whichever way it comes.
set -eu
tenure=$1
says() { [ "$("$tenure" "${@:2}" | xargs)" = "$1" ] || { echo "not $1: ${*:2}" && exit 1; }; }

mkdir -p app/lib bin
echo "Smalltalk require: 'b.st'. ('a' , B table) displayNl" >app/lib/a.st
echo "Smalltalk require: 'a.st'; require: '../main.st'. 'b' displayNl" >app/lib/cycle.st
echo "Object subclass: B [ Table := '!'. B class [ table [ ^Table ] initialize [ 'init' displayNl ]
    later [ Smalltalk require: '../late.st' ] ] ]" >app/lib/b.st
echo "'late' displayNl" >app/late.st
echo "Smalltalk require: 'lib/cycle.st'; require: 'lib/../lib/b.st'. B later; later.
    Smalltalk scriptFile basename displayNl" >app/main.st
ln -s ../app/main.st bin/tool
says 'init a! b late main.st' app/main.st
says 'init a! b late main.st' bin/tool
says 'init a! nil' -l app/lib/a.st -e "Smalltalk require: 'app/lib/a.st'. Smalltalk scriptFile printNl"

# Within a package, a file that is required goes first.
rm app/lib/cycle.st
says 'a! init' -l app/lib -e "Smalltalk require: 'app/lib'; require: 'app/lib/b.st'"
says 'a! init' -e "Smalltalk require: 'app/lib'; require: 'app/lib'"

# An image remembers what it has, and where its files were.
says 'init' -l app/lib/b.st --save b.image -e 0
(cd bin && says 'late' -i ../b.image -e "Smalltalk require: '../app/lib/b.st'. B later")

echo 'Tries := Tries + 1. Tries < 2 ifTrue: [1 / 0]' >flaky.st
says 2 -p "Tries := 0. 3 timesRepeat: [[Smalltalk require: 'flaky.st'] on: ZeroDivide do: []]. Tries"
"$tenure" -e "Smalltalk require: 'absent.st'" 2>out && exit 1
grep -q 'absent.st: No such file' out
