"""Each kind of fenced block, from its reader to its writer."""
