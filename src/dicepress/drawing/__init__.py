"""Maps and charts, from plain data to SVG."""
