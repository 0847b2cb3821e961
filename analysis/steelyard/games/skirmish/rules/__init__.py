"""The game's procedures, each written once. They know nothing of where models stand, and make no choices."""
