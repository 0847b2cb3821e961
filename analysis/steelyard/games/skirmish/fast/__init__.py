"""Short cuts that play many trials at once. Each gives the very trials that the rules do, which a test checks."""
