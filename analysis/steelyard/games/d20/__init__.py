"""d20 tactics: two small parties on a grid of squares, with side initiative over five phases."""
