"""Patches that add what WeasyPrint does not try to do."""
