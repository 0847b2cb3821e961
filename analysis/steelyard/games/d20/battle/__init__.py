"""An encounter as it runs: it asks `play`, checks the `grid` and calls the `rules`."""
