"""Every choice that a player makes, read from a style."""
