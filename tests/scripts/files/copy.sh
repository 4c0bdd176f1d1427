#!/usr/bin/env bash
# A copy is what cp would make, and one that fails leaves nothing behind.
set -eux
tenure=$1
describe() { (cd "$1" && find . -printf '%p %y %m %s %l\n' | sed 's/ d \([0-7]*\) .*/ d \1/' | sort); }
trap 'chmod -R u+w .' EXIT

umask 022
mkdir -p tree/private tree/frozen
echo s >tree/private/secret && echo : >tree/run && echo r >tree/frozen/file && : >tree/empty
ln -s private tree/link && ln -s nowhere tree/dangling && ln -s loop tree/loop && mkfifo tree/fifo
truncate -s 50M tree/sparse && echo x >>tree/sparse && truncate -s 99M tree/sparse
chmod 600 tree/private/secret && chmod 4777 tree/run && chmod 700 tree/private && chmod 555 tree/frozen{/file,}
ln -s tree alias

cp -RH alias expected
"$tenure" -e "'alias' asFileReference copyAllTo: 'copy'"
diff <(describe expected) <(describe copy)
cmp tree/sparse copy/sparse
[ "$(stat -c %b copy/sparse)" -le "$(($(stat -c %b tree/sparse) + 64))" ]

"$tenure" -e "'tree/link/secret' asFileReference copyTo: 'secret'. 'tree/run' asFileReference copyTo: 'run'.
    '/proc/version' asFileReference copyTo: 'version'. '/dev/null' asFileReference copyTo: 'null'"
[ "$(stat -c %a secret run | xargs)" = '600 755' ]
cmp version /proc/version
[ -f null ]

(cd tree/private && "$tenure" -e "'.' asFileReference copyAllTo: '.inner'" && [ "$(ls -A .inner)" = secret ])

head -c 100000 /dev/zero >tree/zbig
(trap '' XFSZ && ulimit -f 8 && "$tenure" -p "['tree' asFileReference copyAllTo: 'failed'] on: Error do: #cause") >out
[ "$(cat out)" = '#EFBIG' ]
[ ! -e failed ]
