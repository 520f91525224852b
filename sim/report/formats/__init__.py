"""The ways to draw a view. They know nothing of any study."""
