"""Finds the dice that a reader can roll, and writes them as data for the site."""
