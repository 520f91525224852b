"""Results as text, tables, charts and files. Nothing here computes statistics."""
