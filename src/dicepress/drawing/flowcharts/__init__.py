"""Draws a Flowchart: its words are wrapped and measured, Graphviz places the boxes, and the rest is painted."""
