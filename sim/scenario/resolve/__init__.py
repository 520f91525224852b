"""From a draft to a checked scenario."""
