"""An outline to its manuscript. Nothing after this reads the library."""
