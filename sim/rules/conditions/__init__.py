"""Working out the conditions and amounts that users write."""
