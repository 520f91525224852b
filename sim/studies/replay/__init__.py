"""One fight, die by die."""
