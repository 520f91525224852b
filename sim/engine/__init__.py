"""Playing fights: packing a scenario into numbers, the two drivers, tallies and workers."""
