"""Makes and checks the installer for the system that it runs on: `make installer`, `make installer-check`.

`runtime.py` fills one folder with Python, Pango and dicepress, which works wherever it is put. `wrappers.py` packs
it for each system. Installing, upgrading and removing touch that folder and the shortcut, and nothing else.

conda's `constructor` is not used: its installers refuse a folder that exists, so they cannot upgrade, and its
uninstaller for Windows deletes all that is in the folder.
"""
