"""What a checked scenario is made of."""
