"""Lets `python -m dicepress` stand in for the command."""

from dicepress.cli import main

if __name__ == "__main__":
    main()
