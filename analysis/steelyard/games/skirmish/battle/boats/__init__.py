"""Boats on a table."""
