"""What the editor in the browser asks for: files, their history, search, settings and builds."""
