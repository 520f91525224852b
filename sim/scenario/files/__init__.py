"""From a tree to a draft: finding and drawing in the files that a file names."""
