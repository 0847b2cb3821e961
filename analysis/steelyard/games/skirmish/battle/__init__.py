"""A game on a table: its state, its setup and its turn. It asks `play`, checks `geometry` and calls `rules`."""
