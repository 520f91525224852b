"""Character sheets: what one shows, and what its edits write."""
