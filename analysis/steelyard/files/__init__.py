"""Files to and from plain data."""
