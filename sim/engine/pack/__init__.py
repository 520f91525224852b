"""From a scenario to the records that rules read."""
