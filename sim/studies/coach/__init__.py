"""The search for one side's best tactics."""
