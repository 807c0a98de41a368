"""What a viewer makes of a PDF: pictures of its pages, and its text."""
