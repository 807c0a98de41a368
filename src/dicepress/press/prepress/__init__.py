"""A finished PDF to one that a shop can print: inks, flattening and preflight."""
