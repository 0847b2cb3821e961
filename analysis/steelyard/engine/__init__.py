"""The engine: it runs any kind of scenario exactly, in bulk or as a story, and knows no game."""
