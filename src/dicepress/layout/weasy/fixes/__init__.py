"""Patches that mend a fault. The docstring of each names the fault, and tests/layout/test_fixes.py shows it."""
