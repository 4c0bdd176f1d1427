#!/usr/bin/env bash
# A move to another file system keeps all that mv keeps, and one that fails loses nothing.
set -eux
tenure=$1
describe() { (cd "$1" && find . -printf '%p %y %m %U %G %T@ %l\n' | sort && stat -c %h sub/file && cat sub/file); }
other=$(mktemp -d /dev/shm/tenure-test.XXXXXX)
trap 'rm -rf "$other"' EXIT

mkdir -p tree/sub
head -c 100000 /dev/zero | tr '\0' x >tree/sub/file
ln tree/sub/file tree/twin && ln -s sub tree/link && ln -s nowhere tree/$'caf\xe9' && mkfifo tree/fifo
chmod 2666 tree/sub/file && chmod 750 tree/sub && touch -d '2001-02-03 04:05:06.789' tree/sub/file tree/sub tree
describe tree >before

if [ "$(stat -c %d .)" != "$(stat -c %d "$other")" ]; then
    (trap '' XFSZ && ulimit -f 8 && "$tenure" -p "['tree' asFileReference moveTo: '$other'] on: Error do: #cause") >out
    [ "$(cat out)" = '#EFBIG' ]
    [ -z "$(ls -A "$other")" ]
    describe tree | diff before -
fi

"$tenure" -e "'tree' asFileReference moveTo: '$other'"
[ ! -e tree ]
describe "$other/tree" | diff before -

"$tenure" -e "'$other/tree/link' asFileReference renameTo: '$PWD/link'"
[ "$(readlink link)" = sub ]
[ -f "$other/tree/sub/file" ]
