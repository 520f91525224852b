"""What things are worth to a side that plays sensibly. Nothing here rolls a die or changes a fighter.

All worth is in one currency: the share of the side's own strength that something saves.
"""
