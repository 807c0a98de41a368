"""The expression language: parse it, evaluate it exactly, or roll it. No I/O, and no game."""
