"""Draws a FloorPlan: its levels, each in the manner of its walls."""
