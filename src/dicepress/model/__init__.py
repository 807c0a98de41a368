"""What a project holds: entries of declared kinds, tables, maps and procedures, in one Library."""
