#!/usr/bin/env bash
# With -l or as a script, a file that an image has loaded keeps its class variables, loses methods and migrates.
set -eu
for load in -l ''; do
    cat >shelf.st <<'END'
Object subclass: Shelf [ | old | Items := OrderedCollection new.
    Shelf class >> items [ ^Items ] fill [ old := 21 ] gone [ ^1 ] ]
Shelf items add: Shelf new fill.
END
    "$1" --save a.image $load shelf.st </dev/null
    cat >shelf.st <<'END'
Object subclass: Shelf [ | new | Items := OrderedCollection new.
    Shelf class >> items [ ^Items ] new [ ^new ] double [ <migration> new := (self instVarNamed: #old) * 2 ] ]
Smalltalk at: #Seen put: Shelf items size.
END
    "$1" -i a.image --save a.image $load ./shelf.st </dev/null
    [ "$("$1" -i a.image -p '{Seen. Shelf selectors. Shelf instVarNames. Shelf items first new}')" = \
        '#(1 #(#double #new) #(#new) 42)' ]
done

# A script runs all its statements each time, and sees instances migrated.
echo 'Object subclass: Tally [ Count := 0. Tally class >> next [ ^Count := Count + 1 ] ] Tally next printNl' >tally.st
[ "$("$1" --save b.image tally.st; "$1" -i b.image tally.st)" = $'1\n2' ]

# An instance waits for the definition that lets it inherit a migration.
echo 'Object subclass: Pen [ | a | initialize [ a := 1 ] ] pen := Pen new' >pen.st
"$1" --save c.image pen.st
echo 'Object subclass: Tool [ | b | b [ ^b ] move [ <migration> b := self instVarNamed: #a ] ]
    nil. Tool subclass: Pen [ ] pen b printNl' >pen.st
[ "$("$1" -i c.image pen.st)" = 1 ]
