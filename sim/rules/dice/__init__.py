"""Luck, and the one way that a pool is rolled."""
