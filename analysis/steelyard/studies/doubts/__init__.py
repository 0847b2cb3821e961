"""How far a whole game's verdict can be trusted, beyond its interval: the play, and the rules that seldom apply."""
