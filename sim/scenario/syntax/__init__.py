"""YAML in and out. Nothing here knows what a scenario is."""
