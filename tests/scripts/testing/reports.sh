#!/usr/bin/env bash
# What --test can choose, stop, and write for other tools.
set -eu
tenure=$1
has() { grep -qF -- "$1" "${2:-out}" || { echo "no $1 in:" && cat "${2:-out}" && exit 1; }; }

mkdir deps
echo 'Object subclass: Theirs [ run [ ] ]' >deps/Theirs.st
cat >Sign.st <<'END'
Object subclass: Sign [
    of: number [
        number < 0 ifTrue: [
            ^-1].
        ^1
    ]
    , other [ ^self ]
]
END
cat >t.st <<'END'
Smalltalk require: 'Sign.st'; require: 'deps/Theirs.st'.
TestCase subclass: A [
    testGood [ 3 timesRepeat: [self assert: (Sign new of: 2) equals: 1] ]
    testMarkup [ self fail: '<a> & "' , Character escape asString ]
    testSkips [ self skip: 'not today' ]
    testThrows [ 1 / 0 ]
]
END
"$tenure" --test t.st --filter 'A>>testGood' --coverage c.info >out
has '1 passed, 0 failed' && has 'Sign        60%      3 of 5'
[ "$(sed -n '/SF:.*Sign.st/,/end_of/p' c.info | grep '^DA\|^FNDA' | xargs)" = \
    'FNDA:3,Sign>>of: FNDA:0,Sign>>(comma) DA:2,3 DA:3,3 DA:4,0 DA:5,3 DA:7,0' ]
grep -q Theirs c.info && exit 1
if command -v lcov >/dev/null; then lcov --summary c.info >out 2>&1 && has '(5 of 10 lines)'; fi

"$tenure" --filter nothing --test t.st >out && exit 1
has 'none has nothing in its name'
"$tenure" --junit t.st --test Sign.st 2>out && exit 1
has 'cannot take the place of t.st' && has TestCase t.st

"$tenure" --junit j.xml --test t.st >out && exit 1
python3 - <<'END'
from xml.etree import ElementTree
suite = ElementTree.parse("j.xml").getroot()[0]
assert [suite.get(key) for key in ("name", "tests", "failures", "errors", "skipped")] == ["A", "4", "1", "1", "1"]
assert {case.get("name"): [(each.tag, each.get("message")[:9]) for each in case] for case in suite} == {
    "testGood": [], "testMarkup": [("failure", '<a> & "\ufffd')], "testSkips": [("skipped", "not today")],
    "testThrows": [("error", "ZeroDivid")]}
END

cat >slow.st <<'END'
TestCase subclass: A [
    A class >> defaultTimeLimit [ ^1 hour ]
    testHandles [ self timeLimit: 20 milliSeconds. [[] repeat] on: Exception do: [:each | each retry] ]
    testSlow [ (Delay forMilliseconds: 510) wait ]
    testStarved [ self timeLimit: 20 milliSeconds. [[] repeat] fork. Semaphore new wait ]
    tearDown [ testSelector displayNl ]
]
TestCase subclass: B [ testWaits [ <timeout: 0.02> Semaphore new wait ] ]
TestCase subclass: C [ defaultTimeLimit [ ^20 milliSeconds ] testLoops [ [] repeat ] ]
END
"$tenure" --test slow.st >out && exit 1
has 'A>>#testHandles: Ran past its time limit of 0.02 s' && has 'slow.st:8: B>>#testWaits: Ran past'
has '1 passed, 4 failed' && has 's  A>>#testSlow' && grep -q '^testStarved$' out || exit 1
echo 'TestCase subclass: A [ testA [ self timeLimit: 1 milliSecond. (Delay forMilliseconds: 20) wait ] ]' >debug.st
"$tenure" --debug --test debug.st >out

# Ctrl-C.
echo "TestCase subclass: A [ testA [ ] testB [ OSCommand run: #('sh' '-c' 'kill -INT \$PPID'). [] repeat ] ]" >int.st
python3 -c 'import subprocess, sys; sys.exit(subprocess.run(sys.argv[1:]).returncode != -2)' \
    "$tenure" --junit j.xml --test int.st >out 2>/dev/null
has 'A>>#testB: The run ended' && has '1 passed, 1 failed' && has 'errors="1"' j.xml

# On a terminal.
TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$tenure" --test t.st >out
has '[3/4, 1 failed] A>>#testSkips' && has '1 passed, 2 failed'
