"""From bytes to drafts: YAML, and the files that a file names."""
