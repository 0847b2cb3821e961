"""Boats on the table."""
