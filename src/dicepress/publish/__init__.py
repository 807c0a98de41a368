"""HTML to finished files: one module a format, the PDF engine, and the output folder."""
