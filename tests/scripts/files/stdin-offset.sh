#!/usr/bin/env bash
# The next reader of a file on standard input starts just after what the script consumed.
set -eux
tenure=$1
printf 'a\r\nb\nc\nd\n' >in

for ending in '' 'stdin peek' 'stdin atEnd. Smalltalk exit: 3' 'nil foo'; do
    [ "$({ "$tenure" -e "stdin nextLine. $ending" || :; xargs; } <in)" = 'b c d' ]
done
[ "$({ "$tenure" --save a.image -e 'stdin nextLine'; "$tenure" -i a.image -e 'stdin nextLine'; xargs; } <in)" = 'c d' ]
[ "$("$tenure" -e "stdin nextLine. (OSCommand arguments: #('head' '-n1')) runAttached. stdin nextLine displayNl" <in |
    xargs)" = 'b c' ]

# A pipe cannot take anything back, so the script keeps it.
[ "$("$tenure" -p "stdin nextLine. (OSCommand arguments: #('true')) runAttached. stdin nextLine" < <(cat in))" = "'b'" ]
