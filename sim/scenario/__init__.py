"""Scenario files: their models, how they are read and checked, and paths into them."""
