"""The data that rules read and change."""
