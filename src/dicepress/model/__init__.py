"""What a project holds: entries of declared kinds, tables, procedures and publications, in one Library."""
