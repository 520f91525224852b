"""A result over a grid of values."""
