"""Choosing how each side plays a whole game, when its tactics are not named."""
