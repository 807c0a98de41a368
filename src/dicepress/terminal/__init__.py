"""What the commands print: diagnostics, progress, lists, odds and rolls."""
