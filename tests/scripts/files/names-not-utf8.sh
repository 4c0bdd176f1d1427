#!/usr/bin/env bash
# Names, arguments and environment values are any bytes, and go back to the system as they came.
set -eux
tenure=$1
name=$'caf\xe9 \xed\xb2\x80 \xe2\x82 é'

mkdir "$name"
echo x >"$name/$name"
cat >"$name.st" <<'END'
Object subclass: Odd [ one [ ^1 ] ]
folder := Smalltalk arguments first asFileReference canonicalize.
name := (folder filesMatching: 'caf*') first basename.
{name. Smalltalk evaluate: name storeString. name asUppercase asLowercase. (Odd >> #one) location allButLast: 5.
 Smalltalk getenv: 'ODD'} do: #displayNl.
OSEnvironment current at: 'COPY' put: (OSEnvironment current asDictionary at: 'ODD').
(OSCommand arguments: {'sh'. '-c'. 'echo "$0"; echo "$COPY"'. name}) directory: folder; runAttached.
folder copyAllTo: 'copy'; deleteAll
END
ODD=$name "$tenure" --save "$name.image" "$name.st" "$name" >out
for _ in {1..7}; do echo "$name"; done | cmp - out
[ -f "copy/$name" ]
[ ! -e "$name" ]
[ "$("$tenure" -i "$name.image" -p 'Odd new one')" = 1 ]

"$tenure" "$name" 2>&1 | LC_ALL=C grep -aF "cannot open $name"
"$tenure" -p "'$name'" 2>&1 | grep -a 'not UTF-8'
