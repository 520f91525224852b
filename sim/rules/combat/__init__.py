"""Attacks and the harm that they do, on a line of zones."""
