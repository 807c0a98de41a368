"""What writes each kind of node. `writers.py` lists them."""
