"""Whole skirmishes on a table. `turn.py` is the place to start reading.

Lengths are inches from the table's centre, so that turning the table round changes only signs, and
neither side gains from how numbers are rounded.
"""
