"""The arguments and results that all studies share."""
