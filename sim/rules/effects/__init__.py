"""What triggers, powers and weapons do besides damage, and for how long."""
