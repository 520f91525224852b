"""Warnings: what is valid, but probably not what was meant."""
