#!/bin/sh
# Installs dicepress for this user, or upgrades it. The program follows this script, as an archive.
set -eu

folder=${1:-$HOME/.local/opt}
case $folder in
-*)
    echo "Usage: sh $0 [FOLDER]"
    echo "Installs dicepress in FOLDER/dicepress-runtime. FOLDER is ~/.local/opt unless you name one."
    exit 2
    ;;
esac
if [ "$(uname -sm)" != "Linux x86_64" ]; then
    echo "This installer is for Linux on x86_64, and this computer has $(uname -sm)." >&2
    exit 1
fi

mkdir -p "$folder"
folder=$(CDPATH='' cd "$folder" && pwd)
runtime=$folder/dicepress-runtime
stage=$(mktemp -d "$folder/.dicepress-XXXXXXXX")
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM

echo "Installing dicepress in $runtime ..."
archive_line=$(($(grep -anm 1 '^exit 0$' "$0" | cut -d : -f 1) + 1))
if ! tail -n "+$archive_line" "$0" | tar -xzf - --no-same-owner -C "$stage"; then
    echo "Nothing was installed. The disk may be full, or the download unfinished." >&2
    exit 1
fi
# This also shows that the new one runs on this system, before the old one goes.
if ! "$stage/dicepress-runtime/bin/dicepress" app --quit >/dev/null; then
    echo "Nothing was installed, for the reason above. dicepress needs glibc 2.28 or later." >&2
    exit 1
fi
if [ -e "$runtime" ]; then
    mv "$runtime" "$stage/old"
fi
mv "$stage/dicepress-runtime" "$runtime"
"$runtime/bin/python" -I "$runtime/shortcuts.py" add
echo "Done. Choose dicepress in your applications menu, or run: \"$runtime/bin/dicepress\" app"
echo "To remove it, run: \"$runtime/uninstall\""
exit 0
