"""Lays HTML out with WeasyPrint in worker processes, and binds parts that were laid out apart."""
