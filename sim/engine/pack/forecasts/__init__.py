"""The tables that sensible play reads. They come from the odds of the dice, and no fight is played for them."""
