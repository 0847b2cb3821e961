"""The skirmish game's kinds of scenario."""
