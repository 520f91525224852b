"""The blocks that a view is built from, and the formats that draw them. Nothing here knows of any study."""
