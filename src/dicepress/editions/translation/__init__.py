"""Holds a translation to its original."""
