"""Finds, confines and decodes an author's files, and reads YAML with positions."""
