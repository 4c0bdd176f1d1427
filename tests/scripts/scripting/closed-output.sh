#!/usr/bin/env bash
# With a standard stream closed, what a program prints never lands in a file that it opens.
"$1" -e "'data.txt' asFileReference writeStreamDo: [:out | out << 'data'. ['noise' displayNl. stdout flush] on: Error do: [:e | nil]]" >&-
[ "$(cat data.txt)" = data ]
