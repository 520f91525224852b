"""Changed copies of a scenario."""
