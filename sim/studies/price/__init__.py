"""Points for stat blocks, and a budget for each rating."""
