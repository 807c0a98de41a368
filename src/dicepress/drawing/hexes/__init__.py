"""Hex maps. A hex measures 1 from its centre to a corner."""
