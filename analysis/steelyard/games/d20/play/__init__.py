"""Every choice that a player makes, each read from a figure's style."""
