"""Where things are: space, sight, terrain and routes. Nothing here rolls a die."""
