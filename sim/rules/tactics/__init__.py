"""Choosing an action and its target."""
