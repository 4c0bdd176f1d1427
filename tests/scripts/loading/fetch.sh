#!/usr/bin/env bash
# --fetch clones dependencies and theirs, and later fetches keep to the commits in the lock file.
tenure=$1
command -v git >/dev/null || exit 0
export HOME=$PWD GIT_CONFIG_NOSYSTEM=1 GIT_ALLOW_PROTOCOL=file
git config --global user.name Tester
git config --global user.email tester@example.org
git config --global init.defaultBranch main

# project NAME NUMBER [DEPENDENCY ADDRESS]
project() {
    mkdir -p "$1/src/$1"
    echo "Object subclass: $1 [ $1 class >> number [ ^$2 ] ]" >"$1/src/$1/a.st"
    local needs=
    [ $# = 2 ] || needs="spec baseline: '$3' with: [spec repository: 'file://$PWD/$4']"
    echo "BaselineOf subclass: BaselineOf$1 [ baseline: spec [ <baseline> spec package: '$1'. $needs ] ]" \
        >"$1/src/BaselineOf$1.st"
    git -C "$1" init -q && git -C "$1" add src && git -C "$1" commit -qm "$2"
}
numbers() { [ "$("$tenure" -l App -p '{One number. Two number}')" = "#($1)" ]; }
set -e

project Two 1 && git -C Two tag v1.9
project Two 2 && git -C Two tag v1.10
project Two 3
project One 1 Two 'Two:v1.x/src'
project App 1 One One

"$tenure" -l App -e nil 2>&1 | grep -q 'tenure --fetch App'
"$tenure" --fetch App
numbers '1 2'
grep -q "^One $(git -C One rev-parse HEAD) " App/tenure.lock

# Newer commits change nothing, even in a fresh checkout.
project One 2 Two 'Two:main'
cp App/tenure.lock first.lock
rm -rf App/deps
"$tenure" --fetch App
numbers '1 2'
cmp App/tenure.lock first.lock

# Without its line a dependency moves on, and so does one whose version the baseline has changed.
sed -i /^One/d App/tenure.lock
"$tenure" --fetch App
numbers '2 3'

# Work in a clone is not lost.
echo '"mine"' >>App/deps/Two/src/Two/a.st
cp first.lock App/tenure.lock
"$tenure" --fetch App 2>&1 | grep -q 'git checkout failed'
grep -q mine App/deps/Two/src/Two/a.st

project Other 1 One One:v9
"$tenure" --fetch Other 2>&1 | grep -q 'no branch, tag or commit named v9'
[ -z "$(ls -A Other/deps)" ]
