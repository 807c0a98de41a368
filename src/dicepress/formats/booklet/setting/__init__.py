"""The ways to lay a booklet out, and to make it fit."""
