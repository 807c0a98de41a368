"""Where blocks go, and how large they are."""
