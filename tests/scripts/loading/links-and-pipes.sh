#!/usr/bin/env bash
# Source may come through a pipe, and a file that links lead to loads once.
set -eux
class='Object subclass: A [ one [ ^1 ] ]'
[ "$("$1" -l <(echo "$class") -l <(echo "$class") <(echo "$class A new one printNl"))" = 1 ]

mkdir src
echo "$class 2 printNl" >src/a.st
ln -s a.st src/b.st
ln -s . src/again
echo '3 printNl' >src/c.ST
[ "$("$1" -l src -e '' | xargs)" = '2 3' ]
