#!/usr/bin/env bash
# A test run has status 0 only if there were tests and all went well, and it always ends with its summary.
set -u
tenure=$1

# Takes the summary, a part of the report, and the source.
fails() {
    echo "$3" >t.st
    if "${run[@]}" >out 2>&1 || [ "$(tail -n 1 out)" != "$1" ] || ! grep -qF "$2" out; then
        echo "$3" && cat out && exit 1
    fi
}
ok='testZ [ self assert: true ]'

run=("$tenure" --test t.st)
fails '0 passed, 0 failed' 'No tests were found' 'Object subclass: A [ ]'
fails '0 passed, 0 failed' 'No tests were found' 'TestCase subclass: A [ tsetA [ ] ]'
fails '1 passed, 1 failed' 'exit with status 0' "TestCase subclass: A [ testA [ Smalltalk exit: 0 ] $ok ]"
fails '0 passed, 1 failed' 'exit with status 0' "TestCase subclass: A [ tearDown [ Smalltalk quit ] $ok ]"
fails '0 passed, 1 failed' 'A>>#testA: The run ended' 'TestCase subclass: A [ testA [ [Smalltalk exit: 0] fork ] ]'
fails '1 passed, 1 failed' 'Assertion failed' "TestCase subclass: A [ testA [ [[self assert: false] fork] fork.
    Processor yield ] $ok ]"
fails '1 passed, 1 failed' 'A>>#testA: ZeroDivide' 'TestCase subclass: A [ Gate := Semaphore new.
    testA [ [Gate wait. 1 / 0] fork ] testB [ Gate signal ] ]'
fails '0 passed, 1 failed' Missing "TestCase subclass: A [ expectedFailures [ ^Missing ] testA [ self error: 'x' ] ]"
fails '0 passed, 1 failed' Missing "TestCase subclass: A [ expectedFailures [ ^Missing ] $ok ]"
fails '0 passed, 1 failed' Missing "TestCase subclass: A [ A class >> resources [ ^Missing ] $ok ]"
fails '0 passed, 1 failed' Missing "TestCase subclass: A [ run: result [ ^Missing ] $ok ]"
fails '0 passed, 1 failed' ': A: Bad' "Error subclass: Bad [ messageText [ ^Missing ] ]
    TestCase subclass: A [ printOn: stream [ ^Missing ] testA [ Bad signal ] ]"
for hook in isAbstract suite testSelectors; do
    fails '1 passed, 1 failed' Missing "TestCase subclass: A [ A class >> $hook [ ^Missing ] $ok ]
        TestCase subclass: B [ $ok ]"
done
fails '1 passed, 1 failed' 'released' "TestResource subclass: R [ tearDown [ ^Missing ] ]
    TestResource subclass: S [ tearDown [ 'released' displayNl ] ]
    TestCase subclass: A [ A class >> resources [ ^{S. R} ] $ok ]"
fails '0 passed, 1 failed' 'The run ended' "TestCase subclass: A [ testA [
    OSCommand run: #('sh' '-c' 'kill \$PPID'). (Delay forSeconds: 60) wait ] ]"

fails '0 passed, 1 failed' 'exit with status 0' "TestCase subclass: A [ $ok ] Smalltalk exit: 0"
fails '0 passed, 1 failed' 't.st:1:' 'TestCase subclass: A [ testA [ ) ] ]'
fails '1 passed, 1 failed' ZeroDivide "TestCase subclass: A [ $ok ] [1 / 0] fork"

run=("$tenure" --save s.image --test t.st)
echo 'TestCase subclass: A [ testA [ [Smalltalk exit: 0] fork. Processor yield ] ]' >t.st
! "${run[@]}" >out 2>&1 && grep -q '^0 passed, 1 failed' out && [ ! -e s.image ] || exit 1

echo "TestCase subclass: A [ testA [ self should: [Smalltalk exit: 3] raise: ExitRequest ] testB [ self skip ]
    testC [ Smalltalk snapshot: 'a.image' ] ]" >t.st
"$tenure" --test t.st && [ "$("$tenure" -i a.image -p 1)" = 1 ]
