#!/bin/sh
# The `dicepress` command. With -I, Python ignores the user's own packages and PYTHON* variables.
exec "$(dirname "$(readlink -f "$0")")/python" -I -c '
import sys
from dicepress.__main__ import run
sys.argv[0] = "dicepress"
run()' "$@"
