"""A `mermaid` block. The atlas reads a flowchart as one more kind of map."""

from dicepress.fences.map import MapFence

FENCE = MapFence()
