"""A manuscript to pieces of HTML."""
