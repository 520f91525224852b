"""Setting line-ups of enemies against a party."""
