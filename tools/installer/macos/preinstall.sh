#!/bin/sh
# Stops the version that is about to be replaced. $2 is the Applications folder.
old=$2/dicepress.app/Contents/Resources/dicepress-runtime/bin/dicepress
if [ -x "$old" ]; then
    "$old" app --quit
fi
# One that is too broken to answer must still be replaced.
exit 0
