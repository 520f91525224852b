"""The web page: a thin front over the studies. Its HTTP routes are private to it."""
