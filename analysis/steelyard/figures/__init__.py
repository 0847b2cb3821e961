"""Figures: one function each, which draws on the axes that it is given and returns them."""
