"""Outlines to HTML: themes, fonts, links, tables, charts, and the templates that frame them."""
