#!/usr/bin/env bash
# A run that repairs an image's failing startUp is saved by --save, or else says that it was not saved.
T=$1
timeout 20 "$T" --save m.image -e "Object subclass: A [ A class >> startUp [ nil foo ] ]. Smalltalk addToStartUpList: A. notes := 1"
timeout 20 "$T" -i m.image --save m.image -e "Smalltalk removeFromStartUpList: A. notes := 2" 2>err
[ "$(timeout 20 "$T" -i m.image -p notes 2>/dev/null)" = 2 ] || grep -qi "not saved\|not save" err
