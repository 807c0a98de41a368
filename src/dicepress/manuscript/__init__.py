"""One publication as plain, resolved data: all that its readers get, and nothing else."""
