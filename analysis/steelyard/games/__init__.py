"""The games. Each gives the engine its kinds of scenario, and none imports another."""
