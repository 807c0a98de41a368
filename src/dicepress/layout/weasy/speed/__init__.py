"""Patches that reach the same pages sooner. tools/patch_worth.py measures them."""
