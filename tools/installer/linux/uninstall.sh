#!/bin/sh
# Removes dicepress and its shortcuts. Projects stay.
set -eu

runtime=$(dirname "$(readlink -f "$0")")
if [ "$(basename "$runtime")" != dicepress-runtime ]; then
    echo "This removes only the dicepress-runtime folder that it came in, and it is now in $runtime." >&2
    exit 1
fi
"$runtime/bin/dicepress" app --quit >/dev/null
"$runtime/bin/python" -I "$runtime/shortcuts.py" remove
rm -rf "$runtime"
echo "dicepress has been removed. Your projects are where you left them."
