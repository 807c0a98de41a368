"""Covers: their art, and the fitting of their titles."""
