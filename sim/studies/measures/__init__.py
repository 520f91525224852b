"""From tallies to figures with intervals, ratings and paired differences."""
