"""The skirmish game: single models with bows and blades, in weather and on water."""
