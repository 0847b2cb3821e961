"""Every choice that a player makes, read from the unit's style."""
