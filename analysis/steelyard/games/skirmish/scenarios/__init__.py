"""The kinds of scenario. Each sets models out, and calls the rules."""
