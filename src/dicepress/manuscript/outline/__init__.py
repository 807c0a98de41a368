"""What a publication holds, in which chapters, and what its audience may see of that."""
