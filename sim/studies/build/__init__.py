"""Encounters of a wanted rating."""
